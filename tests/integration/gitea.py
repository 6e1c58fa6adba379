"""A real Gitea on loopback, with an owner (`keeper`) and an outsider (`visitor`)."""

import os
import pwd
import secrets
import shutil
import socket
import subprocess
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

import httpx

from tests.integration.programs import PREFIX, program

_SETTINGS = """\
RUN_USER = {user}
[server]
HTTP_ADDR = 127.0.0.1
HTTP_PORT = {port}
ROOT_URL = http://127.0.0.1:{port}/
OFFLINE_MODE = true
DISABLE_SSH = true
[database]
DB_TYPE = sqlite3
PATH = {folder}/gitea.db
SQLITE_JOURNAL_MODE = WAL
SQLITE_TIMEOUT = 20000
[security]
INSTALL_LOCK = true
[cron.update_checker]
ENABLED = false
[picture]
DISABLE_GRAVATAR = true
ENABLE_FEDERATED_AVATAR = false
[actions]
ENABLED = false
[mirror]
ENABLED = false
"""


class Gitea:
    def __init__(self, port, tokens):
        self.host = f"127.0.0.1:{port}"
        self.server_url = f"http://{self.host}"
        self.api_url = f"{self.server_url}/api/v1"
        self.tokens = tokens
        self.config = f'[forges."{self.host}"]\nkind = "gitea"\n'

    def api(self, method, path, body=None, *, user="keeper"):
        headers = {"Authorization": f"token {self.tokens[user]}"}
        reply = httpx.request(method, self.api_url + path, json=body, headers=headers, timeout=60, trust_env=False)
        assert reply.is_success, f"{method} {path}: {reply.status_code} {reply.text}"
        return reply.json() if reply.content else None

    def clone_url(self, path, user="keeper"):
        return f"http://{user}:{self.tokens[user]}@{self.host}/{path}.git"

    def host_repository(self, box, *, private=False):
        """After `box.start_feature()`: move `origin` here, push `main`, give the box the token, and return the path."""
        path = self.api("POST", "/user/repos", {"name": f"app-{secrets.token_hex(4)}", "private": private})["full_name"]
        box.user_config(self.config)
        box.env["GITEA_TOKEN"] = self.tokens["keeper"]
        box.git("remote", "set-url", "origin", self.clone_url(path))
        box.git("push", "-q", "origin", "main")
        self.wait_until(lambda: not self.api("GET", f"/repos/{path}")["empty"])
        return path

    def open_pull(self, path, head="feature", *, title="Move the night tariff", body="", user="keeper"):
        """Open a PR from a pushed branch (`visitor:feature` for a fork's), and return its number."""
        owner, _, branch = head.rpartition(":")
        source = f"{owner}/{path.partition('/')[2]}" if owner else path
        self.wait_until(lambda: self.api("GET", f"/repos/{source}/branches/{branch}", user=user))
        details = {"head": head, "base": "main", "title": title, "body": body}
        return self.api("POST", f"/repos/{path}/pulls", details, user=user)["number"]

    def wait_for_head(self, path, number, commit):
        """Gitea moves a PR some time after the push."""
        ref = f"/repos/{path}/git/refs/pull/{number}/head"
        self.wait_until(lambda: commit in str(self.api("GET", ref)))

    @staticmethod
    def wait_until(condition, seconds=90):
        deadline = time.monotonic() + seconds
        while True:
            try:
                assert condition(), "Gitea did not get there in time"
                return
            except (AssertionError, httpx.TransportError):
                if time.monotonic() > deadline:
                    raise
            time.sleep(0.2)


@contextmanager
def running_gitea():
    # Gitea refuses to run as root, and another user cannot enter pytest's own folders.
    user = pwd.getpwnam("nobody") if os.getuid() == 0 else pwd.getpwuid(os.getuid())
    folder = Path(tempfile.mkdtemp(prefix="prgate-gitea-", dir="/tmp"))
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    (folder / "app.ini").write_text(_SETTINGS.format(user=user.pw_name, port=port, folder=folder))
    for path in (folder, folder / "app.ini"):
        os.chown(path, user.pw_uid, -1)
    places = dict.fromkeys(("HOME", "GITEA_WORK_DIR", "TMPDIR"), str(folder))
    options = {"cwd": folder, "env": places | {"USER": user.pw_name, "PATH": f"{PREFIX}/bin:/usr/bin:/bin"}}
    options |= {"user": user.pw_uid, "group": user.pw_gid, "extra_groups": []} if os.getuid() == 0 else {}
    command = [program("gitea"), "-c", folder / "app.ini"]

    def run(line):
        done = subprocess.run([*command, *line.split()], capture_output=True, text=True, check=False, **options)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    def token_of_new_user(name):
        login = f"--password {secrets.token_hex(12)} --email {name}@example.invalid --must-change-password=false"
        run(f"admin user create --username {name} {login}")
        return run(f"admin user generate-access-token --username {name} --scopes all --raw").split()[-1]

    try:
        run("migrate")
        gitea = Gitea(port, {name: token_of_new_user(name) for name in ("keeper", "visitor")})
        with (
            open(folder / "web.log", "wb") as log,
            subprocess.Popen([*command, "web"], stdout=log, stderr=log, **options) as web,
        ):
            try:
                gitea.wait_until(lambda: gitea.api("GET", "/version"))
                yield gitea
            finally:
                web.terminate()
    finally:
        shutil.rmtree(folder, ignore_errors=True)
