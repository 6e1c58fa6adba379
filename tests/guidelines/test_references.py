"""Paths, tasks, repeats and size, against a small repository. The labels are model-labelled."""

import json

import pytest

from prgate.features.guidelines.run.batch import guidelines

FILES = {
    "Makefile": "TOOLS := fmt vet\n.PHONY: test gone\ntest unit: deps\n\techo stray: line\n"
    "$(TOOLS):\n\ttrue\ndocker-%:\n\ttrue\n",
    "package.json": json.dumps({"scripts": {"build": "", "test:unit": ""}, "devDependencies": {"typescript": "5"}}),
    "web/package.json": json.dumps({"name": "@shop/site", "scripts": {"dev": ""}}),
    ".gitignore": "*.cache.json\n/src/gen/\n[\n",
    "web/.gitignore": "public/\n",
}
TREE = [
    "docs/setup.md",
    "docs/my notes.md",
    "scripts/seed.sh",
    "src/orders/cart.py",
    "tests/test_cart.py",
    "web/src/a.ts",
]
DEAD = [
    "Never bypass the checks in `src/orders/policy.py`.",
    "Do not use mocks, use `src/orders/fakes.py`.",
    f"Totals in `src/orders/total.py` follow `{'rate * ' * 30}1` with optional rounding.",
    "The tool is in the `./cli` directory.",
    "The parser is in `parser/lexer.go`.",
    "Check `STYLE.md` for naming.",
    "Read ARCHITECTURE.md first.",
    "Tests that need no network live in `tests/offline/`.",
    "We'd like you to read `docs/arch.md`.",
    "Create handlers following `docs/handlers.md`.",
    "```sh\ncd backend && pytest\n```",
    "Run `npm start`.",
    "If a key is missing, run `scripts/keys.sh`.",
    "To build the site, look at `docs/site.md`.",
    "Never push if `make lint` fails.",
    "Settings are in `config/settings.yaml`.",
    "Read `ARCHITECTURE.md` first.",
    "Read docs/deploy.md first.",
    "Read `docs/Setup.md` first.",
    "The cart is in `src/basket`.",
    "- `legacy/` holds the old importer.",
    "Totals are summed at `src/orders/total.py:40`.",
    "Run `pytest tests/test_tax.py::test_rate`.",
    "Run `scripts\\seed.ps1` on Windows.",
    "Add new routes to `src/routes.py`.",
    "Write tests in `tests/unit/`.",
    "Generate the client with `scripts/client.sh`.",
    "Run `scripts/client.sh` to generate the client.",
    "Do not merge before reading `docs/review.md`.",
    "Never log tokens; see `docs/secrets.md`.",
    "Copy `scripts/env.example` to `scripts/env.sh`.",
    "| Area | File |\n|---|---|\n| tax | `src/orders/tax.py` |",
    "![layers](docs/layers.png)",
    "Use [the guide][g].\n\n[g]: docs/guide.md",
    "Use [the guide](mdc:docs/guide.md).",
    "Use [the guide](/docs/guide.md).",
    "Follow @docs/git.md for branches.",
    "@RULES.md",
    "```bash\n./scripts/deploy.sh --prod\n```",
    "```console\n$ bash scripts/deploy.sh\nwrote docs/out.md\n```",
    "To create a user:\n\n```sh\npython scripts/user.py\n```",
    "```\nmake deploy\n```",
    "```sh\nmake test \\\n  lint\n```",
    "Run `make test && make lint`.",
    "Run `make gone`.",
    "Run `make stray`.",
    "Run `CI=1 npm run-script e2e -- --headed`.",
    "Run `npm test`.",
    "Run `pnpm lint`.",
    "Run `yarn test:e2e`.",
    "Run `bun run dev`.",
    "Run `cd web && npm run build`.",
    "Run `pnpm --filter @shop/site run build`.",
]
SOUND = [
    "Branch naming: start with `infra/` or `deploy/`.",
    "- `feat/` for features\n- `fix/` for fixes",
    "Each skill needs a `references/` folder.",
    "`docs/api.md` does not exist yet.",
    "The planned `src/billing/` module will hold invoices.",
    "We dropped `src/old.py` in v2.",
    "```sh\ndocker run image cat src/in_image.py\n```",
    "```sh\ncd web/public && ls\n```",
    "The build puts the bundle in `web/bundle/app.js`.",
    "Put the new test in `tests/test_refund.py`.",
    "Prefix branches with `docs/` or `test/`.",
    "- `HKCU\\Software\\Shop\\`",
    "Include `../orders/cart.py`.",
    "Read [the notes](docs/my%20notes.md?plain=1#top) and [the issues](../../issues).",
    "The cart is `orders/cart.py`, imported as `src/orders/cart`.",
    "Tests match `tests/**/test_*.py`, and records are `docs/adr/NNNN-title.md`.",
    "Put it in `src/orders/my_feature.py` or `$OUT/report.md`.",
    "Branch from `origin/main` as `docs/fix-typo` or `release/2.4`.",
    "The server answers `tools/list`, on TCP/IP and/or Node.js/Deno.",
    "Include `sycl/sycl.hpp`, and read `/etc/hosts` and `~/.config/app.toml`.",
    "Results are in `src/rates.cache.json`, `src/gen/api.py` and `web/public/app.js`.",
    "Start `dist/server.js` or `.venv/bin/python`.",
    "Never create `src/utils.py`.",
    "Do not add a `src/helpers/` folder.",
    "`src/utils.py` must not exist.",
    "If `docs/local.md` exists, read it.",
    "Read `docs/team.md` (optional).",
    "Write your plan to `docs/plan.md`. Then review `docs/plan.md`.",
    "Add a new file `src/orders/refund.py`.",
    "`src/version.py` is generated at build time.",
    "Create these:\n\n- `src/refund.py`\n- `tests/test_refund.py`",
    "Name it after the module (e.g. `tests/test_refund.py`).",
    "## Example\n\n```sh\npytest tests/test_refund.py\n```",
    "`src/old.py` was removed.",
    "The schema is `src/schema.sql` in the billing repository.",
    "> Read `docs/gone.md`.\n\n<!-- `docs/gone.md` -->",
    "```python\nopen('src/gone.py')\n```",
    "```sh\n# was scripts/old.sh\nmkdir -p docs/api\nscripts/seed.sh > docs/api/seed.md\ncat docs/api/index.md\n```",
    "```sh\ncat <<EOF\nmake deploy\nEOF\n```",
    "```sh\ngit clone URL other && cd other\n./scripts/build.sh\nmake all\n```",
    "Ask @keeper, @shop/owners or team@example.org, and use @types/node.",
    "Run `make unit fmt docker-api`, `make -j4 V=1 test` or `make <target>`.",
    "```\nmake sure the tests pass\n```",
    "In the web folder, run `npm run dev`.",
    "Run `npm --prefix web run dev`, `npm run dev -w web` or `yarn workspace @shop/site dev`.",
    "Run `yarn run tsc`, `pnpm vitest`, `bun test` or `npm run docs --if-present`.",
]
POLICY = "Each release needs a signed tag, a changelog entry and a green run of the slow suite on the main branch.\n"


def findings(text, tree=TREE, files=FILES, **more):
    return guidelines(text, tree=tree, files=files, **more).findings


@pytest.mark.parametrize("text", DEAD)
def test_a_dead_reference_is_found(text):
    assert [finding.rule for finding in findings(text)] == ["gdl.executable"]


@pytest.mark.parametrize("text", SOUND)
def test_a_sound_reference_is_left_alone(text):
    assert findings(text) == ()


@pytest.mark.parametrize(
    ("text", "fix"),
    [
        ("Edit `src/orders/cart.js`.", "Did you mean src/orders/cart.py?"),
        ("Run `tools/seed.sh`.", "Did you mean scripts/seed.sh?"),
        ("Run `npm run test:units`.", "Name one that package.json has, such as test:unit, build."),
    ],
)
def test_the_fix_names_what_is_there(text, fix):
    assert [finding.fix for finding in findings(text)] == [fix]


@pytest.mark.parametrize("makefile", ["include $(SDK)/rules.mk\n", "%:\n\ttrue\n", "$(eval $(call rules))\n"])
def test_a_makefile_that_only_make_can_read_may_have_any_target(makefile):
    assert findings("Run `make deploy`.", files={"Makefile": makefile}) == ()


def test_what_is_not_known_is_skipped():
    assert [entry.check for entry in guidelines("Read `docs/gone.md`.").skipped] == ["references"]
    report = guidelines("Run `make deploy`.", tree=["Makefile"])
    assert report.findings == ()
    assert "Makefile could not be read" in report.skipped[0].reason


def test_a_repeat_is_reported_at_the_copy_further_from_the_root():
    nested = {"web/AGENTS.md": f"Use tabs.\n\n- {POLICY.upper()}"}
    assert findings(POLICY, files=nested) == ()
    (found,) = findings(nested["web/AGENTS.md"], files={"AGENTS.md": POLICY}, path="web/AGENTS.md")
    assert (found.line, found.message) == (3, "this paragraph repeats the one at AGENTS.md:1")


def test_a_repeated_table_or_list_is_one_finding():
    table = "| Stage | Owner |\n|---|---|\n" + "".join(f"| stage {n} | the team of floor {n} |\n" for n in range(3))
    items = f"- {POLICY}- Also: {POLICY}"
    found = findings(f"{table}\n{items}\n# Again\n\n{table}\n{items}")
    assert [(finding.line, finding.message.split()[1]) for finding in found] == [(12, "table"), (18, "list")]


def test_a_copy_for_another_agent_may_differ_in_its_title():
    assert findings(f"# Claude\n\n{POLICY}", files={"AGENTS.md": f"# Agents\n\n{POLICY}"}, path="CLAUDE.md") == ()


def test_the_size_budget_counts_bytes_along_one_chain():
    half = "é" * 49 + ".\n"  # 100 bytes
    root, nested = half * 200, half.replace("é", "ü") * 200
    (found,) = findings(nested, files={"AGENTS.md": root}, path="web/AGENTS.md")
    assert (found.rule, found.line) == ("gdl.size-budget", 128)
    assert findings(nested, files={"api/AGENTS.md": root}, path="web/AGENTS.md") == ()
    assert findings(nested, files={"AGENTS.md": root, "AGENTS.override.md": half}, path="web/AGENTS.md") == ()
    assert findings(root + nested, path="CLAUDE.md") == ()


def test_npm_starts_a_server_js_without_a_script():
    assert findings("Run `npm start`.", tree=["server.js"]) == ()


def test_a_published_skill_may_name_its_users_source_folder():
    text = "Stories are under `lib/`."
    assert findings(text, path="skills/stories/SKILL.md") == ()
    assert len(findings(text, path=".claude/skills/stories/SKILL.md")) == 1
