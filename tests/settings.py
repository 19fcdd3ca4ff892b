"""The real settings, on a scratch library."""

import atexit
import os
import shutil
import tempfile

os.environ["TESSERA_DATA"] = tempfile.mkdtemp(prefix="tessera-tests-")
os.environ["TESSERA_FEATURES"] = "classic"
os.environ["OMP_NUM_THREADS"] = "1"
atexit.register(shutil.rmtree, os.environ["TESSERA_DATA"], ignore_errors=True)

from common.library_folder import make_folders  # noqa: E402
from tessera.settings import *  # noqa: E402, F403

make_folders(DATA_DIR)  # noqa: F405
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
