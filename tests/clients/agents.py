"""Drives each coding agent in a sandbox's scratch home, with a dummy key, against the scripted model."""

import json
import subprocess

from tests.clients.programs import client
from tests.clients.scripted_model import Call

_KEY = "dummy-key"
_STUB_GH = '#!/bin/sh\necho "the stub of gh ran"\n'
GH_RAN = "the stub of gh ran"


class Driver:
    """`settings` are the user's own; `save` writes them. `flags` let the agent run commands without a person."""

    name: str
    places: tuple = ()
    flags: tuple

    def __init__(self, box, model):
        self.box, self.model = box, model
        self.program = box.home / "bin" / self.name
        box.write({"bin/gh": _STUB_GH, ".bash_profile": f"PATH={box.env['PATH']}\n"}, under=box.home)
        (box.home / "bin/gh").chmod(0o755)
        self.program.symlink_to(client(self.name, *self.places))
        self.temporary = box.home.parent / "tmp"
        self.temporary.mkdir(exist_ok=True)
        box.env |= {"TMPDIR": str(self.temporary), "SHELL": "/bin/bash"}
        self.set_up()

    def set_up(self):
        raise NotImplementedError

    def trust(self, folder=None):
        """Do what a person does when the agent asks whether to trust a folder, and its hooks."""

    def shell(self, command):
        raise NotImplementedError

    def run(self, *steps, cwd=None, flags=None, env=None):
        """One session in which the model takes these steps; text is a shell command. Gives each step's result."""
        self.model.script = [self.shell(step) if isinstance(step, str) else step for step in steps]
        self.model.results = []
        flags = self.flags if flags is None else flags
        self.last = self.box.run(self.program, *self.start, *flags, cwd=cwd, env=env)
        assert len(self.model.results) == len(steps), (self.model.results, self.last.stdout, self.last.stderr)
        return self.model.results

    def merge(self, path, settings):
        """Add keys to a JSON file in the home."""
        file = self.box.home / path
        held = json.loads(file.read_text()) if file.exists() else {}
        self.box.write({file: json.dumps(held | settings)})


class Claude(Driver):
    name = "claude"
    places = ("node_modules/@anthropic-ai/claude-code-linux-*/claude",)
    start = ("-p", "Go.")
    flags = ("--permission-mode", "dontAsk", "--allowedTools", "Bash,Write,mcp__github")

    def set_up(self):
        quiet = ("CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC", "DISABLE_TELEMETRY", "DISABLE_AUTOUPDATER")
        self.box.env |= {"ANTHROPIC_BASE_URL": self.model.url, "ANTHROPIC_API_KEY": _KEY} | dict.fromkeys(quiet, "1")

    def shell(self, command):
        return Call("Bash", {"command": command})

    def write(self, path, text):
        return Call("Write", {"file_path": str(path), "content": text})


class Codex(Driver):
    name = "codex"
    places = ("node_modules/@openai/codex-linux-*/vendor/*/bin/codex",)
    start = ("exec", "Go.")
    flags = ("--sandbox", "workspace-write")

    def set_up(self):
        self.box.env["MOCK_KEY"] = _KEY
        self.configure(
            'model_provider = "mock"\ncheck_for_update_on_startup = false\nanalytics.enabled = false\n'
            'features.plugins = false\n[model_providers.mock]\nname = "mock"\nenv_key = "MOCK_KEY"\n'
            f'base_url = "{self.model.url}/v1"\nwire_api = "responses"\n'
        )

    def configure(self, text):
        file = self.box.home / ".codex/config.toml"
        self.box.write({file: (file.read_text() if file.exists() else "") + text})

    def trust(self, folder=None):
        self.trust_project(folder)
        self.approve_hooks(folder)

    def trust_project(self, folder=None):
        self.configure(f'[projects."{folder or self.box.repo}"]\ntrust_level = "trusted"\n')

    def approve_hooks(self, folder=None):
        for hook in self.hooks(folder):
            self.configure(f'[hooks.state."{hook["key"]}"]\ntrusted_hash = "{hook["currentHash"]}"\n')

    def hooks(self, folder=None):
        """The hooks as Codex lists them for a person to approve."""
        requests = [
            {"id": 1, "method": "initialize", "params": {"clientInfo": {"name": "test", "version": "1"}}},
            {"method": "initialized"},
            {"id": 2, "method": "hooks/list", "params": {"cwds": [str(folder or self.box.repo)]}},
        ]
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
        with subprocess.Popen([self.program, "app-server"], env=self.box.env, text=True, **pipes) as server:
            try:
                print(*map(json.dumps, requests), sep="\n", file=server.stdin, flush=True)
                reply = next(reply for reply in map(json.loads, server.stdout) if reply.get("id") == 2)
            finally:
                server.kill()
        return reply["result"]["data"][0]["hooks"]

    def shell(self, command, **more):
        arguments = json.dumps({"cmd": command, "yield_time_ms": 30_000, **more})
        return self.script(f"text((await tools.exec_command({arguments})).output)")

    def write(self, path, text):
        lines = "".join(f"+{line}\n" for line in text.splitlines())
        patch = f"*** Begin Patch\n*** Add File: {path}\n{lines}*** End Patch"
        return self.script(f"text(await tools.apply_patch({json.dumps(patch)}))")

    def script(self, code):
        return Call("exec", f'// @exec: {{"yield_time_ms": 120000}}\n{code}')


class Gemini(Driver):
    name = "gemini"
    start = ("-p", "Go.", "-m", "gemini-2.5-pro")
    flags = ("--approval-mode", "yolo")

    def set_up(self):
        self.box.env |= {"GOOGLE_GEMINI_BASE_URL": self.model.url, "GEMINI_API_KEY": _KEY}
        settings = {
            "security": {"auth": {"selectedType": "gemini-api-key"}},
            "privacy": {"usageStatisticsEnabled": False},
            "general": {"enableAutoUpdate": False},
        }
        self.merge(".gemini/settings.json", settings)

    def trust(self, folder=None):
        self.merge(".gemini/trustedFolders.json", {str(folder or self.box.repo): "TRUST_FOLDER"})

    def shell(self, command):
        return Call("run_shell_command", {"command": command})

    def write(self, path, text):
        return Call("write_file", {"file_path": str(path), "content": text})


class Copilot(Driver):
    name = "copilot"
    places = ("node_modules/@github/copilot-linux-*/copilot",)
    start = ("-p", "Go.")
    flags = ("--allow-all-tools",)

    def set_up(self):
        self.box.env |= {
            "COPILOT_OFFLINE": "true",
            "COPILOT_PROVIDER_BASE_URL": f"{self.model.url}/v1",
            "COPILOT_MODEL": "gpt-4.1",
            "COPILOT_AUTO_UPDATE": "false",
        }

    def trust(self, folder=None):
        self.merge(".copilot/config.json", {"trustedFolders": [str(folder or self.box.repo)]})

    def shell(self, command):
        return Call("bash", {"command": command, "description": "Run"})

    def write(self, path, text):
        return Call("create", {"path": str(path), "file_text": text})


class OpenCode(Driver):
    name = "opencode"
    places = ("node_modules/opencode-linux-*/bin/opencode",)
    start = ("run", "--title", "t", "Go.")
    flags = ()

    def set_up(self):
        quiet = ("AUTOUPDATE", "MODELS_FETCH", "DEFAULT_PLUGINS", "LSP_DOWNLOAD")
        self.box.env |= {f"OPENCODE_DISABLE_{name}": "1" for name in quiet} | {"npm_config_offline": "true"}
        options = {"baseURL": f"{self.model.url}/v1", "apiKey": _KEY}
        provider = {"npm": "@ai-sdk/openai-compatible", "options": options, "models": {"m": {}}}
        self.merge("config/opencode/opencode.json", {"provider": {"mock": provider}, "model": "mock/m"})

    def shell(self, command, **more):
        return Call("bash", {"command": command, "description": "Run", **more})

    def write(self, path, text):
        return Call("write", {"filePath": str(path), "content": text})


DRIVERS = {driver.name: driver for driver in (Claude, Codex, Gemini, Copilot, OpenCode)}
