"""The environment that tests run in: the user's own, without forge tokens and model keys, and turned to the clone."""

import os
from collections.abc import Mapping

from prgate.core.user_settings import UserSettings
from prgate.features.prove.run.python import TwinEnvironment
from prgate.features.prove.run.scratch import Places
from prgate.forges.tokens import all_token_variables
from prgate.models.keys import all_key_variables
from prgate.system.environment import child_environment

_OF_CI = ("ACTIONS_RUNTIME_TOKEN", "ACTIONS_ID_TOKEN_REQUEST_TOKEN", "CI_DEPLOY_PASSWORD", "CI_REGISTRY_PASSWORD")
_SHORTEST_SECRET = 12  # a shorter value is a placeholder, which may be part of any other
_SEARCH_PATHS = ("PYTHONPATH", "NODE_PATH")


def without_secrets(settings: UserSettings) -> dict[str, str]:
    """A variable that only repeats a secret goes too, as GitLab's clone address does."""
    own_forges = (forge.token_env for forge in settings.forges.values())
    names = {*all_token_variables(), *all_key_variables(settings.models.values()), *own_forges, *_OF_CI}
    secrets = [value for name in names if len(value := os.environ.get(name, "").strip()) >= _SHORTEST_SECRET]
    return {
        name: value
        for name, value in child_environment().items()
        if name not in names and not any(secret in value for secret in secrets)
    }


def in_clone(environment: Mapping[str, str], places: Places, twin: TwinEnvironment | None) -> dict[str, str]:
    turned = {name: places.repoint(environment[name]) for name in _SEARCH_PATHS if name in environment}
    # A folder of the checkout stays behind its counterpart, which may lack the programs that git ignores.
    path = [one for old in environment.get("PATH", os.defpath).split(os.pathsep) for one in (places.repoint(old), old)]
    turned |= {
        "PATH": os.pathsep.join(dict.fromkeys([*([twin.programs] if twin else []), *path])),
        "PWD": places.clone,
        # Cargo trusts the times of files, so a shared folder would mix up the checkout's builds and the clone's.
        "CARGO_TARGET_DIR": os.path.join(places.scratch, "target"),
        "CARGO_BUILD_BUILD_DIR": os.path.join(places.scratch, "target"),
        "CARGO_TERM_COLOR": "never",
        "npm_config_yes": "false",  # npx would fetch and run a package that is not installed
    }
    if twin and "VIRTUAL_ENV" in environment:
        turned["VIRTUAL_ENV"] = twin.root
    # Byte code must lie beside its source, where it is removed with each swap.
    return {name: value for name, value in environment.items() if name != "PYTHONPYCACHEPREFIX"} | turned
