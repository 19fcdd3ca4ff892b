"""How much of the server's disk each user's files may take."""

from django.db.models import Sum
from django.template.defaultfilters import filesizeformat

from accounts.models import User
from albums.media.types import OverQuota
from albums.models import MediaFile


def used_bytes(user: User) -> int:
    kept = MediaFile.objects.filter(photo__owner=user, source_path="")
    return kept.aggregate(total=Sum("size", default=0))["total"]


def check_quota(user: User, size: int) -> None:
    if user.quota_bytes is not None and used_bytes(user) + size > user.quota_bytes:
        raise OverQuota(
            f"The file does not fit in the quota of {filesizeformat(user.quota_bytes)}. "
            "Empty the trash, or ask the administrator for more room."
        )
