"""The thesis's event taxonomy (figure 5.1) and its separate tree of 11 categories (figure 5.3)."""

from dataclasses import dataclass

CATEGORIES = "category:"


@dataclass(frozen=True)
class BuiltIn:
    name: str
    phrase: str = ""
    """What the model looks for. An event without one is only the union of its children."""
    icons: tuple[str, ...] = ()
    """What must be in the photo instead, where the feature extractor knows no words."""


# A key is the path from the root, and parents come before their children.
BUILT_IN = {
    "gatherings": BuiltIn("Gatherings"),
    "gatherings/birthday": BuiltIn("Birthday", "birthday"),
    "gatherings/wedding": BuiltIn("Wedding", "a wedding"),
    "gatherings/meal": BuiltIn("Meal", "a meal at the table", ("people", "interior/china")),
    "activities": BuiltIn("Family activities"),
    "activities/indoor": BuiltIn("At home", "people in a living room", ("people", "interior")),
    "activities/outdoor": BuiltIn("Playing outside", "playing outside", ("people", "ground")),
    "visits": BuiltIn("Visits"),
    "visits/people": BuiltIn("Posing together", "people posing for a photo", ("people/face",)),
    "visits/nature": BuiltIn("Out in nature"),
    "visits/nature/mountain": BuiltIn("Mountain", "mountains", ("mountain",)),
    "visits/nature/waterside": BuiltIn("Waterside", "a lake or river", ("water",)),
    "visits/nature/beach": BuiltIn("Beach", "the beach", ("ground/sand", "water")),
    "visits/nature/park": BuiltIn("Park", "a park", ("ground/grass", "foliage")),
    "visits/man-made": BuiltIn("Out in town"),
    "visits/man-made/pool": BuiltIn("Swimming pool", "a swimming pool", ("water/pool",)),
    "visits/man-made/street": BuiltIn("Street", "a street", ("building", "ground/floor")),
    "visits/man-made/interior": BuiltIn(
        "Inside a building", "inside a museum, shop or hall", ("interior",)
    ),
    "category:indoor": BuiltIn("Indoors", "indoors"),
    "category:indoor/people": BuiltIn("People indoors", "people in a room", ("people", "interior")),
    "category:indoor/objects": BuiltIn("Rooms and objects", "a room with furniture", ("interior",)),
    "category:outdoor": BuiltIn("Outdoors", "outdoors"),
    "category:outdoor/nature": BuiltIn("Nature", "nature"),
    "category:outdoor/nature/park": BuiltIn("Parks and gardens", "a park or garden", ("foliage",)),
    "category:outdoor/nature/mountain": BuiltIn(
        "Mountains and rocks", "mountains and rocks", ("mountain",)
    ),
    "category:outdoor/nature/waterside": BuiltIn(
        "Lakes and shores", "a lake, river or seashore", ("water",)
    ),
    "category:outdoor/city": BuiltIn("City", "a city"),
    "category:outdoor/city/pool": BuiltIn("Pools", "a swimming pool", ("water/pool",)),
    "category:outdoor/city/street": BuiltIn("Streets", "a street", ("building", "ground/floor")),
}
