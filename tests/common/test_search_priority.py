from concurrent.futures import ThreadPoolExecutor, wait

from common import search_priority


def test_an_upload_waits_until_the_last_search_ends(monkeypatch):
    monkeypatch.setattr(search_priority, "LONGEST_WAIT_SECONDS", 60)
    with ThreadPoolExecutor(1) as threads:
        with search_priority.going_first():
            with search_priority.going_first():
                upload = threads.submit(search_priority.give_way)
            assert not wait([upload], 0.1).done
        assert wait([upload], 30).done


def test_an_upload_goes_on_though_searches_never_end():
    with ThreadPoolExecutor(1) as threads, search_priority.going_first():
        assert wait([threads.submit(search_priority.give_way)], 30).done
