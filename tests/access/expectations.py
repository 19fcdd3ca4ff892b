"""Who may use each route. A route that is missing here fails the access test."""

from evaluation.library import PASSWORD
from tests.access.asking import Ask
from tests.access.scene import (
    ADMINISTRATOR,
    CONTRIBUTORS,
    EDITORS,
    EVERYONE,
    GUEST,
    HOUSEHOLD,
    OWNER,
    USERS,
    VIEWERS,
)

SHARED = ["$shared"]
BOX = {"photo": "$shared", "box": [0.1, 0.1, 0.9, 0.9]}
DAY = "start=2019-08-21T00:00:00&end=2019-08-22T00:00:00"
SKY = [[{"concept": "sky", "box": [0, 0, 1, 0.5], "not": False}]]
NEW_PASSWORD = {"password": "another long password"}
# These have the link, but not its password.
LOCKED_OUT = tuple(actor for actor in EVERYONE if actor not in GUEST)


def reads(allowed, *routes, **options):
    return [Ask(f"GET {route}", allowed, **options) for route in routes]


PAGES = [
    Ask("GET /healthz", EVERYONE, query="only=web"),
    Ask("GET /", EVERYONE),
    Ask("GET /^(?:api|static)/", (), path="no-such-route"),
    *reads(USERS, "schema", "docs"),
]

ACCOUNTS = [
    Ask("GET session", EVERYONE),
    Ask("POST session", EVERYONE, {"username": "forgetful", "password": PASSWORD}),
    Ask("DELETE session", EVERYONE),
    Ask("POST setup", (), {"token": "used", "username": "second", **NEW_PASSWORD}),
    Ask("POST password", USERS, {"current": PASSWORD, **NEW_PASSWORD}),
    Ask("POST password/reset", EVERYONE, {"token": "$reset_token", **NEW_PASSWORD}),
    Ask("POST password/reset/account", EVERYONE, {"token": "$reset_token"}),
    *reads(USERS, "devices", "tokens", "usage", "queue", "status", "concepts", "export"),
    Ask("DELETE devices/{device_id}", OWNER),
    Ask("POST tokens", USERS, {"name": "Phone"}),
    Ask("DELETE tokens/{token_id}", OWNER),
    Ask("POST queue/retry", USERS),
    *reads(ADMINISTRATOR, "users", "backups"),
    Ask("POST users", ADMINISTRATOR, {"username": "newcomer"}),
    Ask("PATCH users/{user_id}", ADMINISTRATOR, {"is_admin": True, "quota_bytes": 5}),
    Ask("POST users/{user_id}/reset-link", ADMINISTRATOR),
]

PHOTOS = [
    *reads(VIEWERS, "photos/{id}", "photos/{id}/files", "photos/{id}/files/{file_id}"),
    *reads(VIEWERS, "photos/{id}/thumbnail", "photos/{id}/preview", "photos/{id}/original"),
    Ask("GET photos/{id}", HOUSEHOLD, about={"id": "members"}),
    Ask("GET photos/{id}/video", VIEWERS, about={"id": "clip"}),
    Ask("PATCH photos/{id}", OWNER, {"caption": "Ours", "lat": 1.5, "lon": 2.5, "rating": 3}),
    Ask("PATCH photos/{id}", VIEWERS, {"favourite": True}),
    Ask("DELETE photos/{id}", OWNER),
    Ask("POST photos/{id}/restore", OWNER, about={"id": "trashed"}),
    Ask("POST photos/{id}/restore", OWNER),
    Ask("POST edits", OWNER, {"ids": SHARED, "add_people": ["Ann"], "shift_seconds": 60}),
    Ask("POST edits", OWNER, {"ids": SHARED, "taken_local": "2001-02-03", "utc_offset": "+02:00"}),
    Ask("POST edits/{edit_id}/undo", OWNER),
    Ask("POST favourites", VIEWERS, {"ids": SHARED, "favourite": True}),
    Ask("POST hidden", OWNER, {"photos": SHARED, "hidden": True}),
    Ask("DELETE trash", USERS),
    Ask("POST trash/delete", OWNER, {"photos": ["$trashed"]}),
    Ask("POST downloads", VIEWERS, {"photos": SHARED}),
    Ask("GET downloads/{download_id}", OWNER),
]

BROWSING = [
    Ask("POST timeline", USERS, {"taken_from": "2001-01-01", "taken_to": "2100-01-01"}),
    Ask("POST timeline", VIEWERS, {"album": "$album"}),
    Ask("POST map", USERS, {"zoom": 9, "bounds": [8, -1, 10, 81]}),
    *reads(USERS, "people", "places", "duplicates", "moments"),
    Ask("GET towns", USERS, query="q=Oslo"),
    Ask("GET people/{person_id}", VIEWERS),
    Ask("PATCH people/{person_id}", OWNER, {"name": "Ann"}),
    Ask("POST people/{person_id}/merge", OWNER, {"into": "$members_person"}),
    Ask("POST duplicates/merge", OWNER, {"keep": "$shared", "ids": ["$private"]}),
    Ask("POST duplicates/keep-all", OWNER, {"ids": ["$shared", "$private"]}),
    Ask("GET moments/photos", USERS, query=DAY),
    Ask("GET moments/summary", (*HOUSEHOLD, "outsider"), query=DAY),
    Ask("GET moments", USERS, query="before=2020-01-01T00:00:00&limit=5"),
    Ask("GET moments/on-this-day", USERS, query="day=2024-08-21"),
]

IMPORTS = [
    Ask("POST photos", USERS, {"modified": "2019-08-21T11:21:36"}, sends="file"),
    *reads(USERS, "imports", "uploads"),
    Ask("POST imports", USERS, {"name": "Trip"}),
    Ask("GET imports/held", USERS),
    Ask("DELETE imports/held", USERS),
    *reads(OWNER, "imports/{import_id}", "imports/{import_id}/photos", "uploads/{upload_id}"),
    Ask("GET imports/{import_id}/problems", OWNER, query="state=failed&after=0"),
    Ask("POST imports/{import_id}/files", OWNER, {"path": "Trip/a.jpg"}, sends="file"),
    Ask("POST imports/{import_id}/bundles", OWNER, {"path": "Trip/a.jpg"}, sends="file"),
    Ask("POST imports/{import_id}/finish", OWNER, {"albums": True}),
    Ask("POST uploads", USERS, headers={"Upload-Length": "10"}),
    Ask("HEAD uploads/{upload_id}", OWNER),
    Ask(
        "PATCH uploads/{upload_id}",
        OWNER,
        headers={"Upload-Offset": "0", "Tessera-Import": "$import"},
        sends="bytes",
    ),
    Ask("DELETE uploads/{upload_id}", OWNER),
]

ALBUM = "albums/{album_id}"
ALBUMS = [
    Ask("GET albums", USERS),
    Ask("POST albums", VIEWERS, {"name": "New", "description": "Ours", "photos": SHARED}),
    *reads(VIEWERS, ALBUM, *(f"{ALBUM}/{p}" for p in ("photos", "sharing", "approvals", "zip"))),
    *reads(VIEWERS, ALBUM, f"{ALBUM}/photos", f"{ALBUM}/zip", about={"album_id": "saved"}),
    Ask(f"PATCH {ALBUM}", EDITORS, {"name": "Renamed", "cover": "$shared"}),
    Ask(f"DELETE {ALBUM}", OWNER),
    Ask(f"POST {ALBUM}/photos", CONTRIBUTORS, {"photos": ["$members"]}),
    Ask(f"POST {ALBUM}/photos", ("contributor",), {"photos": ["$contributors"]}),
    Ask(f"POST {ALBUM}/remove", EDITORS, {"photos": SHARED}),
    Ask(f"POST {ALBUM}/remove/undo", OWNER, {"photos": ["$private"]}),
    Ask(f"POST {ALBUM}/move", EDITORS, {"photos": ["$clip"], "before": "$shared"}),
    Ask(
        f"PUT {ALBUM}/sharing",
        OWNER,
        {"household": "viewer", "members": [{"user": "$viewer", "role": "editor"}]},
    ),
    Ask(f"POST {ALBUM}/leave", VIEWERS),
    Ask(f"POST {ALBUM}/approvals", OWNER, {"photos": ["$unapproved"], "approve": True}),
    Ask(f"POST {ALBUM}/approvals", OWNER, {"photos": SHARED, "approve": False}),
    Ask("POST albums/undo/{act_id}", OWNER),
    Ask(f"GET {ALBUM}/approvals", VIEWERS, query="declined=true"),
    Ask("GET guest-photos", USERS),
    Ask("POST guest-photos", OWNER, {"photos": ["$unapproved"], "approve": True}),
    Ask("GET photos/{id}/origin", VIEWERS),
    Ask("POST copies", OWNER, {"photos": SHARED}),
    Ask("POST saved-searches", USERS, {"name": "Birds", "search": {"text": "canary"}}),
    Ask("POST saved-searches", VIEWERS, {"name": "Alike", "search": {"examples": SHARED}}),
    *reads(OWNER, f"{ALBUM}/search", f"{ALBUM}/search/state", about={"album_id": "saved"}),
    Ask(f"PUT {ALBUM}/search", OWNER, {"examples": SHARED}, about={"album_id": "saved"}),
    Ask("POST dependents", USERS, {"photos": SHARED, "icon": "$icon", "event": "$event"}),
]

INVITED = {"token": "$invitation_token"}
FAMILY = [
    *reads(USERS, "household", "news"),
    Ask("GET news/photos", USERS, query="since=2001-01-01T00:00:00Z&limit=50&cursor=0"),
    Ask("POST news", USERS),
    Ask("PUT household", USERS, {"shares_library": True}),
    Ask("DELETE household/members/{member_id}", (*OWNER, "viewer")),
    Ask("POST household/invitations", USERS, {"note": "For Ann", "days": 3}),
    Ask("DELETE household/invitations/{invitation_id}", HOUSEHOLD),
    Ask("POST invitation", EVERYONE, INVITED),
    Ask("POST invitation/accept", ("outsider",), INVITED, told_why=HOUSEHOLD + ADMINISTRATOR),
    Ask("POST invitation/account", EVERYONE, {**INVITED, "username": "Ann", **NEW_PASSWORD}),
    Ask("GET photos/{id}/comments", VIEWERS),
    Ask("POST photos/{id}/comments", VIEWERS, {"text": "Lovely"}),
    Ask("DELETE comments/{comment_id}", OWNER),
    Ask("PUT photos/{id}/like", VIEWERS),
    Ask("DELETE photos/{id}/like", VIEWERS),
]

LINK = "shared/{token}"
LINKS = [
    Ask("GET links", USERS),
    Ask(f"POST {ALBUM}/links", OWNER, {"expires_at": "2100-01-01T00:00:00Z", "password": "sun"}),
    Ask("PATCH links/{link_id}", OWNER, {"originals": True, "upload_quota_bytes": 5}),
    Ask("DELETE links/{link_id}", OWNER),
    Ask(f"POST {LINK}/unlock", EVERYONE, {"password": "sunshine"}),
    *reads(GUEST, LINK, f"{LINK}/photos", f"{LINK}/zip", told_why=LOCKED_OUT),
    Ask(f"GET {LINK}/zip", GUEST, query="photo=$shared", told_why=LOCKED_OUT),
    Ask(f"POST {LINK}/photos", GUEST, sends="file", told_why=LOCKED_OUT),
    *(
        Ask(f"GET {LINK}/photos/{{id}}/{part}", GUEST, about={"id": "clip"}, told_why=LOCKED_OUT)
        for part in ("thumbnail", "preview", "original", "video")
    ),
]

EVENT = "events/{event_id}"
SEARCH = [
    *(
        Ask("POST search", USERS, query)
        for query in (
            {"limit": 100},
            {"text": "canary", "order": "date"},
            {"layout": SKY, "min_score": 0},
            {"hidden": True},
            {"trashed": True},
            {"owner": "$owner", "place": "zqprivatetownqz"},
            {"people": ["$shared_person"]},
        )
    ),
    Ask("POST search", VIEWERS, {"album": "$album"}),
    Ask("POST search", VIEWERS, {"examples": SHARED, "not_examples": ["$clip"], "min_score": 0}),
    # The scene's classic features search no regions, which only the photo's viewers get to hear.
    Ask("POST search", (), {"region": BOX}, told_why=VIEWERS),
    Ask("POST search", HOUSEHOLD, {"event": "$event", "min_score": 0}),
    *(Ask("GET search/suggestions", USERS, query=f"text={text}") for text in ("zq", "zqprivate")),
    Ask("POST search/names", USERS, {"examples": SHARED, "album": "$album", "event": "$event"}),
    Ask("POST search/picture", USERS, sends="file"),
    Ask("POST search/warm-up", USERS),
    Ask("GET photos/{id}/layout", VIEWERS),
    Ask("POST photos/{id}/explanation", VIEWERS, {"layout": SKY, "text": "canary"}),
    *reads(USERS, "explore", "events"),
    Ask("POST events", VIEWERS, {"name": "Picnic", "examples": SHARED}),
    Ask("POST events", OWNER, {"name": "Picnic", "parent": "$event"}),
    *reads(HOUSEHOLD, EVENT, *(f"{EVENT}/{part}" for part in ("labels", "questions", "learned"))),
    Ask(f"PATCH {EVENT}", OWNER, {"name": "Outing", "shared": False}, told_why=HOUSEHOLD),
    Ask(f"DELETE {EVENT}", OWNER, told_why=HOUSEHOLD),
    Ask(f"POST {EVENT}/restore", OWNER, about={"event_id": "gone"}),
    Ask(f"POST {EVENT}/labels", HOUSEHOLD, {"confirm": ["$members"]}),
]

ICON = "icons/{icon_id}"
ICONS = [
    *reads(USERS, "icons", "corrections", "discovery"),
    Ask("POST icons", VIEWERS, {"name": "Boat", "parent": "water", "examples": [BOX]}),
    Ask("POST icons", OWNER, {"name": "Harbour", "parts": ["water", "$icon"]}),
    Ask(f"PATCH {ICON}", OWNER, {"name": "Boat", "shared": False}, told_why=HOUSEHOLD),
    Ask(f"DELETE {ICON}", OWNER, told_why=HOUSEHOLD),
    Ask(f"POST {ICON}/restore", OWNER, about={"icon_id": "gone_icon"}),
    Ask(f"GET {ICON}/examples", OWNER, told_why=HOUSEHOLD),
    Ask(f"POST {ICON}/examples", OWNER, BOX, told_why=HOUSEHOLD),
    Ask("POST search", HOUSEHOLD, {"layout": [[{"icon": "$icon"}]], "min_score": 0}),
    Ask("DELETE examples/{example_id}", OWNER),
    Ask("POST corrections", VIEWERS, {"concept": "sky", **BOX}),
    Ask("POST discovery", VIEWERS, {"albums": ["$album", "$saved"]}),
    Ask("POST discovery/{pattern_id}/icon", OWNER, {"name": "Boat"}),
]

ASKS = PAGES + ACCOUNTS + PHOTOS + BROWSING + IMPORTS + ALBUMS + FAMILY + LINKS + SEARCH + ICONS
