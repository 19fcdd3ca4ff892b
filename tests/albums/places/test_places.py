import io

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import ExifTags, Image

from albums.models import Photo
from albums.places.gazetteer import gazetteer
from albums.places.geography import distance_km, leaders
from albums.places.naming import names_at
from albums.signals import details_changed
from tests.pictures import bare_photo, run_jobs, upload

EIFFEL_TOWER, LODZ, TROMSO = (48.8584, 2.2945), (51.77, 19.46), (69.65, 18.96)


def placed(owner, place, **fields):
    return bare_photo(owner, lat=place[0], lon=place[1], **names_at(*place), **fields)


@pytest.mark.parametrize(
    ("place", "names"),
    [
        (EIFFEL_TOWER, ("Paris", "Île-de-France", "France")),
        ((40.758, -73.985), ("New York City", "New York", "United States")),
        ((40.72, -74.06), ("Jersey City", "New Jersey", "United States")),
        ((41.9022, 12.4539), ("Vatican City", "", "Holy See (Vatican City State)")),
        ((-25.0, 131.8), ("", "Northern Territory", "Australia")),
        ((30.0, -40.0), ("", "", "")),
        ((-90.0, 180.0), ("", "", "")),
    ],
)
def test_places_have_the_names_that_people_use(place, names):
    assert gazetteer().name_place(*place) == names


def test_distance_is_measured_on_the_globe():
    assert distance_km(51.5074, -0.1278, 48.8566, 2.3522) == pytest.approx(344, abs=1)
    assert distance_km(0, 179.5, 0, -179.5) == pytest.approx(111.2, abs=0.1)


def test_a_new_photo_arrives_with_its_place_named(api):
    tags, file = Image.Exif(), io.BytesIO()
    tags[ExifTags.IFD.GPSInfo] = {1: "N", 2: (48, 51, 30), 3: "E", 4: (2, 17, 40)}
    Image.new("RGB", (8, 8)).save(file, "JPEG", exif=tags)
    assert upload(api, file.getvalue()).json()["city"] == "Paris"
    assert "paris" in Photo.objects.get().search_text


def test_a_place_from_a_sidecar_is_named_in_the_background(owner):
    details_changed.send(Photo, photo=bare_photo(owner, lat=EIFFEL_TOWER[0], lon=EIFFEL_TOWER[1]))
    assert Photo.objects.get().city == ""
    run_jobs()
    assert Photo.objects.get().search_text.split("\n")[1:] == ["paris", "ile-de-france", "france"]


@pytest.mark.parametrize(
    ("text", "city"),
    [
        ("PARIS", "Paris"),
        (" ile de france ", "Paris"),
        ("paris, FRANCE", "Paris"),
        ("lodz", "Łódź"),
        ("Lo\u0301dz\u0301", "Łódź"),
        ("tromso", "Tromsø"),
        ("Paris, Norway", None),
    ],
)
def test_a_place_is_found_however_it_is_typed(api, owner, text, city):
    for place in (EIFFEL_TOWER, LODZ, TROMSO):
        placed(owner, place)
    found = [tile["id"] for tile in api.post("/api/v1/search", {"place": text}).json()["results"]]
    assert found == [str(photo.id) for photo in Photo.objects.filter(city=city)]


def test_each_listed_place_finds_as_many_photos_as_it_says(api, owner, outsider):
    for place in (EIFFEL_TOWER, EIFFEL_TOWER, (45.76, 4.84), (37.57, 126.98), (1.29, 103.85)):
        placed(owner, place)
    placed(owner, TROMSO, hidden=True)
    placed(outsider, LODZ)
    places = api.get("/api/v1/places").json()
    assert (places[0]["place"], places[0]["count"]) == ("France", 3)
    assert not {"Tromsø", "Łódź"} & {place["name"] for place in places}
    for place in places:
        found = api.post("/api/v1/search", {"place": place["place"]}).json()["results"]
        assert len(found) == place["count"] and place["cover"] in [tile["id"] for tile in found]
    assert [place["name"] for place in api.get("/api/v1/places?q=SINGA").json()] == ["Singapore"]


def test_towns_are_suggested_by_size_and_narrowed_after_a_comma(api):
    assert api.get("/api/v1/towns", {"q": "paris"}).json()[0]["country"] == "France"
    assert api.get("/api/v1/towns", {"q": "paris, tex"}).json()[0]["region"] == "Texas"
    assert api.get("/api/v1/towns", {"q": "sao pau"}).json()[0]["city"] == "São Paulo"
    assert api.get("/api/v1/towns", {"q": ","}).json() == []


def test_clusters_part_on_zooming_in(api, owner, outsider, settings):
    for place in (EIFFEL_TOWER, (48.8606, 2.3376), (-17.7, 179.9), (-17.7, -179.9)):
        placed(owner, place)
    placed(outsider, LODZ)
    bare_photo(owner)

    def counts(**view):
        return [c["count"] for c in api.post("/api/v1/map", view).json()["clusters"]]

    paris = {"bounds": [2.2, 48.8, 2.4, 48.9], "zoom": 13}
    assert counts(zoom=2) == [2, 1, 1]
    assert counts(**paris) == counts(bounds=[179, -18, -179, -17], zoom=9) == [1, 1]
    shown = api.post("/api/v1/map", paris).json()
    assert (shown["towns"][0]["city"], shown["tiles"]) == ("Paris", "")
    settings.MAP_TILES = "https://tiles.example/{z}/{x}/{y}.png"
    assert api.post("/api/v1/map", paris).json()["tiles"] == settings.MAP_TILES


@given(st.lists(st.tuples(st.integers(0, 300), st.integers(0, 300)), max_size=40))
def test_every_marker_is_under_a_leader_and_no_leaders_overlap(points):
    pixels = np.reshape(points, (-1, 2))
    leader = leaders(pixels, (64, 64))
    assert (np.abs(pixels - pixels[leader]) < 64).all()
    shown = pixels[np.unique(leader)]
    assert (np.abs(shown[:, None] - shown) < 64).all(axis=2).sum() == len(shown)
