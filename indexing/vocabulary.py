"""The semantic support regions of the thesis's table 3.2, and the planes that store them."""

from functools import cache

LABELS: dict[str, str] = {
    "people": "People",
    "people/face": "Face",
    "people/figure": "Person",
    "people/crowd": "Crowd",
    "people/skin": "Skin",
    "sky": "Sky",
    "sky/clear": "Pale sky",
    "sky/cloudy": "Clouds",
    "sky/blue": "Blue sky",
    "ground": "Ground",
    "ground/floor": "Road or floor",
    "ground/sand": "Sand",
    "ground/grass": "Grass",
    "water": "Water",
    "water/pool": "Pool",
    "water/pond": "Lake or pond",
    "water/river": "River or sea",
    "foliage": "Plants",
    "foliage/green": "Leaves",
    "foliage/floral": "Flowers",
    "foliage/branch": "Branches",
    "mountain": "Mountains",
    "mountain/far": "Far hills",
    "mountain/rocky": "Rocks",
    "building": "Buildings",
    "building/old": "Old building",
    "building/city": "City building",
    "building/far": "Far buildings",
    "interior": "Indoors",
    "interior/wall": "Wall",
    "interior/wooden": "Wood",
    "interior/china": "Dishes",
    "interior/fabric": "Fabric",
    "interior/light": "Lamp",
}

CONCEPTS = tuple(name for name in LABELS if "/" in name)
PARENTS = tuple(name for name in LABELS if "/" not in name)

NONE_OF_THESE = "none"
# What a detector chooses between. A cell's shares of these sum to one.
CLASSES = (*CONCEPTS, NONE_OF_THESE)

# People and what is small in a photo match by being in a box, however little of it they fill.
THINGS = (
    "people",
    "people/face",
    "people/figure",
    "people/crowd",
    "people/skin",
    "foliage/floral",
    "building/far",
    "interior/china",
    "interior/light",
)

# The stored grid: each class's share of a cell, then each thing's chance of being in it.
PLANES = (*CLASSES, *(f"has:{thing}" for thing in THINGS))


@cache
def share_planes(concept: str) -> slice:
    """The planes whose sum is a concept's share of a cell: its own, or its children's."""
    planes = [i for i, name in enumerate(CLASSES) if concept in (name, name.partition("/")[0])]
    return slice(planes[0], planes[-1] + 1)


def presence_plane(thing: str) -> int:
    return len(CLASSES) + THINGS.index(thing)
