"""No request is answered with a server error.

TESSERA_FUZZ_EXAMPLES=200 makes Schemathesis try that many of each kind for each operation.
"""

import json
import os
from dataclasses import replace
from urllib.parse import parse_qsl, quote, urlencode
from uuid import UUID

import pytest
import schemathesis
from drf_spectacular.generators import SchemaGenerator
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st
from schemathesis import GenerationMode

from albums.api.tus import PIECE_TYPE
from tests.access.asking import form_with_photo, usual_thing
from tests.access.expectations import ASKS, PAGES

pytestmark = pytest.mark.django_db
EXAMPLES = int(os.environ.get("TESSERA_FUZZ_EXAMPLES", "6"))
API = [ask for ask in ASKS if ask not in PAGES and ask.method != "HEAD"]
# What the ids under a key name. Any other key holds photos.
KINDS = {"album": "album", "event": "event", "parent": "event", "user": "user"}
KINDS |= {"albums": "album", "events": "event", "icon": "icon"}
KINDS |= {"people": "person", "into": "person", "Tessera-Import": "import"}

ODD_TEXT = ["", "a\0b", "\ud800", "\u200b", "'\"\\%_\r\n<b>", "ß" * 200]
ODD_NUMBERS = [-1, 2**63, 10**400, 1e308, "nan", "inf"]
ODD_TIMES = ["0001-01-01", "9999-12-31", "0001-01-01T00:00:00", "9999-12-31T23:59:59.999999"]
ODD_TIMES += ["0001-01-01T00:00:00+14:00", "9999-12-31T23:59:59-12:00"]
ODD_SHAPES = [None, [], [[]], {"\0": None}]


@schemathesis.serializer(PIECE_TYPE)
def as_it_is(context, value):
    return value


@pytest.fixture(scope="module")
def schema():
    document = SchemaGenerator().get_schema(public=True)
    return schemathesis.openapi.from_dict(json.loads(json.dumps(document)))


def is_id(value):
    try:
        return bool(UUID(value))
    except (AttributeError, TypeError, ValueError):
        return False


def with_real_ids(value, scene, random, key=""):
    """Made-up ids would get no further than a 404."""
    if isinstance(value, dict):
        return {name: with_real_ids(inner, scene, random, name) for name, inner in value.items()}
    if isinstance(value, list):
        return [with_real_ids(inner, scene, random, key) for inner in value]
    if not is_id(value) or random.random() > 0.95:
        return value
    things = [t for t in scene.things.values() if t.kind == KINDS.get(key, "photo")]
    return random.choice([thing.id for thing in things if "owner" in thing.audience])


def send_case(scene, ask, case, random):
    def parameter(name, made_up):
        real = scene[ask.about.get(name, usual_thing(name))]
        return real if random.random() < 0.9 else quote(str(made_up), errors="replace")

    route = ask.operation.split()[1]
    path = route.format(**{k: parameter(k, v) for k, v in case.path_parameters.items()})
    query, headers, body = (
        with_real_ids(part, scene, random) for part in (case.query, dict(case.headers), case.body)
    )
    headers.pop("Authorization", None)
    content = b"", "application/json"
    if ask.sends == "file" and isinstance(body, dict):
        content = form_with_photo({name: ascii(value).strip("'") for name, value in body.items()})
    elif ask.sends == "bytes":
        content = b"12345", PIECE_TYPE
    elif case.media_type == "application/json":
        content = json.dumps(body, default=str), case.media_type
    path += "?" + urlencode(query or {}, doseq=True, errors="replace")
    return scene.send(ask.insiders[0], ask.method, path, *content, headers=headers)


@pytest.mark.parametrize("name", sorted({ask.operation for ask in API}))
def test_requests_generated_from_the_schema(scene, schema, name):
    ask = next(ask for ask in API if ask.operation == name)
    operation = schema[f"/api/v1/{name.split()[1]}"][ask.method]
    has_input = operation.body or operation.query or operation.headers

    @settings(
        max_examples=EXAMPLES if has_input else 2,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    @given(st.data(), st.randoms(use_true_random=True))
    def survives(mode, data, random):
        case = data.draw(operation.as_strategy(mode))
        with scene.undone():
            assert send_case(scene, ask, case, random).status < 500

    survives(GenerationMode.POSITIVE)
    if has_input:
        survives(GenerationMode.NEGATIVE)


def spoiled(value):
    """Copies of a valid value, each with one part replaced by something odd."""
    if isinstance(value, dict):
        yield value | {"\0": None}
        for key, inner in value.items():
            yield from (value | {key: odd} for odd in spoiled(inner))
    elif isinstance(value, list):
        yield from ([odd, *value[1:]] for odd in spoiled(value[0]))
        yield from ([], value * 2)
    elif isinstance(value, bool) or str(value).startswith("$"):
        yield from (None, "a\0b")
    elif isinstance(value, str) and not value.isdigit():
        yield from (ODD_TIMES if value[:4].isdigit() else ODD_TEXT) + ODD_SHAPES
    else:
        yield from ODD_NUMBERS


@pytest.mark.parametrize(
    "ask", [ask for ask in API if ask.body or ask.query], ids=lambda ask: ask.operation
)
def test_valid_requests_with_one_odd_value(scene, ask):
    variants = [replace(ask, body=body) for body in spoiled(ask.body)] if ask.body else []
    if ask.sends == "file":
        variants = [v for v in variants if all(str(x).isascii() and x for x in v.body.values())]
    for query in spoiled(dict(parse_qsl(ask.query))) if ask.query else []:
        variants.append(replace(ask, query=urlencode(query, safe="$", errors="surrogatepass")))
    for variant in variants:
        with scene.undone():
            assert variant.send(scene, ask.insiders[0]).status < 500, variant
