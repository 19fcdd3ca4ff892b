from albums.media.types import Face
from albums.photos.annotations import tag_people
from tests.family import found, ids
from tests.pictures import bare_photo


def test_a_strangers_person_does_not_give_their_name_away(owner, outsider):
    mine, theirs = bare_photo(owner), bare_photo(outsider)
    for photo in (mine, theirs):
        tag_people(photo, [Face("Grandma")])
    assert found(owner, people=[owner.people.get().id]) == ids(mine)
    assert found(owner, people=[outsider.people.get().id]) == []
