from concurrent.futures import ThreadPoolExecutor, wait

from albums import precedence


def test_an_upload_waits_until_the_last_search_ends(monkeypatch):
    monkeypatch.setattr(precedence, "LONGEST_WAIT_SECONDS", 60)
    with ThreadPoolExecutor(1) as threads:
        with precedence.going_first():
            with precedence.going_first():
                upload = threads.submit(precedence.give_way)
            assert not wait([upload], 0.1).done
        assert wait([upload], 30).done


def test_an_upload_goes_on_though_searches_never_end():
    with ThreadPoolExecutor(1) as threads, precedence.going_first():
        assert wait([threads.submit(precedence.give_way)], 30).done
