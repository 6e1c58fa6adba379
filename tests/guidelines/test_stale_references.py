"""Names, lines and versions that the repository contradicts, and paths that are absent for a reason. Model-labelled."""

import json

import pytest

from prgate.features.guidelines.run.batch import guidelines

CART = """\
import decimal

TAX_RATE = decimal.Decimal("0.2")


class ShoppingCart:
    def add_item(self, item):
        self.items.append(item)
        self.changed = True
        self.count += 1
        return self


def grand_total(cart):
    return sum(cart.items)
"""
PACKAGE = {
    "engines": {"node": ">=22.4"},
    "packageManager": "pnpm@10.2.0",
    "dependencies": {"react": "^19.0.0", "next": "15.1.0"},
    "devDependencies": {"typescript": "~5.6.2"},
}
FILES = {
    "README.md": "# Bazaar\n",
    "src/orders/cart.py": CART,
    "web/src/money.ts": "export function formatMoney(cents: number) {\n  return cents / 100;\n}\n",
    "web/src/index.ts": "export * from './money';\n",
    "package.json": json.dumps(PACKAGE),
    "pyproject.toml": '[project]\nrequires-python = ">=3.11"\ndependencies = ["django>=5.0,<6"]\n',
    "go.mod": "module example.org/bazaar\n\ngo 1.23.1\n",
    "Cargo.toml": '[package]\nedition = "2021"\nrust-version = "1.80"\n',
}
TREE = ["docs/setup.md", "scripts/seed.sh", "tests/test_cart.py", "web/src/money.test.ts", ".claude/settings.json"]

STALE = {
    "a path in braces": [
        "Keep `docs/{setup,deploy}.md` current.",
        "Orders are in `src/{orders,billing}/`.",
        "The checks are `scripts/{lint, format}.sh`.",
        "See docs/{intro,faq}.md for more on totals.",
        "Both `{src,tests}/legacy/` folders are frozen.",
        "- `web/src/{cart,basket}.{ts,tsx}`",
        "The entry point is `web/src/main.{js,ts}`.",
        "```sh\ncat docs/{intro,faq}.md\n```",
        "Run `ruff check src/{billing,tax}`.",
        "Tests go in `tests/{unit,slow}/`.",
    ],
    "a name": [
        "Sum with `cart_total()` in `src/orders/cart.py`.",
        "Totals come from `cart_total` (`src/orders/cart.py`).",
        "The `Basket` class in `src/orders/cart.py` holds the items.",
        "`ShoppingCart.push_item()` is defined in `src/orders/cart.py`.",
        "`src/orders/cart.py` exports `grand_total` and `net_total`.",
        "- `src/orders/cart.py`: `VAT_RATE`",
        "Start at `src/orders/cart.py::cart_total`.",
        "Prices go through `showMoney` in `web/src/money.ts`.",
        "Always call `showMoney()` (in `web/src/money.ts`) for a price.",
        "The rate is the `VAT_RATE` constant in `src/orders/cart.py`.",
        "In `src/orders/cart.py`, `cart_total()` sums the items.",
        "In `src/orders/cart.py`, call `cart_total()` last.",
        "`web/src/money.ts` has a helper called `showMoney`.",
        "Use the `showMoney` helper from [money.ts](web/src/money.ts).",
        "| Function | File |\n|---|---|\n| `cart_total()` | `src/orders/cart.py` |",
        "Register each tax in `TAX_TABLE` in `src/orders/cart.py`.",
        "Every price must pass `showMoney()` from `web/src/money.ts`.",
        "Never bypass `cart_total()` in `src/orders/cart.py`.",
        "`cart_total()` in src/orders/cart.py sums the items.",
        "See `src/orders/cart.py` for `cart_total()`.",
        "See `src/orders/cart.py` (function `cart_total`).",
        "Items are summed by the function `cart_total`, which lives in `src/orders/cart.py`.",
    ],
    "a line": [
        "The rate is at `src/orders/cart.py:90`.",
        "The sum is at src/orders/cart.py:14-60.",
        "Read [the sum](src/orders/cart.py#L70).",
        "The rate is on line 88 of `src/orders/cart.py`.",
        "Read `src/orders/cart.py`, lines 40-55.",
        "Read `src/orders/cart.py` (around line 120).",
        "Read `src/orders/cart.py` (L120).",
        "Read `src/orders/cart.py` line ~120.",
        "`grand_total()` is at `src/orders/cart.py:3`.",
        "`grand_total()` is called at `src/orders/cart.py:3`.",
        "Call `grand_total` (`src/orders/cart.py:3`).",
        "Read [`grand_total`](src/orders/cart.py#L3).",
        "`src/orders/cart.py:3` calls `grand_total()`.",
        "The `grand_total()` call on line 3 of `src/orders/cart.py` comes first.",
        "The sum is at `cart.py:99`.",
    ],
    "a version": [
        "- Node 18+",
        "Requires Node.js 20 or later.",
        "Use Node v18.",
        "You need Node >= 18.",
        "- **Node.js**: 18.x",
        "| Tool | Version |\n|---|---|\n| Node | 18 |",
        "The package manager is `pnpm@9.1.0`.",
        "Install pnpm 8.",
        "We support Python 3.9+.",
        "The minimum Python version is 3.8.",
        "Python 3.9 or newer is required.",
        "The code targets Python 3.10.",
        "- Python: `>=3.9`",
        "This module uses Go 1.21.",
        "Go 1.20 is required (see `go.mod`).",
        "`go.mod` declares Go 1.21.",
        "Build with Go 1.19 or later.",
        "The MSRV is 1.70.",
        "The site is a Next.js 14 app.",
        "Stack: React 18, TypeScript 5.6.",
        "The server is built on Django 4.2.",
    ],
}
SOUND = {
    "still true": [
        "Keep `{docs/setup.md,scripts/seed.sh}` in step, and `web/src/money.{ts,tsx}` short.",
        "A service's files are `src/{name}/api.py` and `src/${AREA}/db.py`.",
        "Sum with `grand_total()` in `src/orders/cart.py:14`.",
        "`ShoppingCart.add_item` (`src/orders/cart.py:11`) returns the cart.",
        "Import `formatMoney` from `web/src/index.ts`.",
        "Define `net_total()` in `src/orders/cart.py`.",
        "Add a `net_total()` function in `src/orders/cart.py`.",
        "In `src/orders/cart.py`, add `net_total()`.",
        "Do not use `eval()` in `src/orders/cart.py`.",
        "In `src/orders/cart.py`, never call `eval()`.",
        "`cart_total()` in `src/orders/cart.py` was removed.",
        "Write a helper such as `net_total()` in `src/orders/cart.py`.",
        "- `src/orders/cart.py`: Django models",
        "`src/orders/cart.py` defines `grand_total` / `_total`.",
        "Run `pytest src/orders/cart.py::test_rounding` or `rspec src/orders/cart.py:400`.",
        "Name a test as `src/orders/cart.py::test_name`.",
        "Use Node 22 or later, pnpm 10, Python 3.12, Go 1.23 and React 19.",
        "Node 18 is not supported.",
        "We dropped Python 3.8.",
        "If you have Node 18, upgrade.",
        "Keep to Python 3.9 syntax in the installer.",
        "Go 2 levels up, and react 3 times.",
        "The crate uses Rust edition 2021.",
        "The crate is Rust 2021.",
    ],
    "a placeholder": [
        "Run `pytest tests/test_specific.py`.",
        "Run `pytest tests/test_something.py::test_case`.",
        "Run `npx jest web/src/file-you-changed.test.ts`.",
        "Run `npx jest web/src/the-file.test.ts`.",
        "Run `ruff check src/orders/file_to_check.py`.",
        "Run `go test ./src/yourpackage/`.",
        "Run `pytest tests/specific_feature/`.",
        "Run `pytest tests/test_module.py`.",
        "Open `src/orders/name_of_module.py`.",
        "Run `npx jest web/src/SomeComponent.test.tsx`.",
        "Put it in `src/new-plugin/index.py`.",
        "Copy the tests of `src/existing-feature/`.",
        "Run one test with `pytest tests/test_tax.py`.",
        "Run `pytest tests/test_tax.py` to run just one file.",
        "```sh\n# a single test\npytest tests/test_tax.py\n```",
        "```sh\npytest tests/test_tax.py  # one file\n```",
        "Edit `src/area/api.py`, where `area` is the part that you work on.",
        "Open `src/widget/api.py` (replace `widget` with your module).",
    ],
    "another project": [
        "This follows Tollgate's `docs/design.md`.",
        "In the Tollgate sources, read `src/gate.c`.",
        "The parser is a port of `src/parse.c` from libtoll.",
        "See `src/parse.c` in Tollgate for the original.",
        "Tollgate keeps its schema in `src/schema.sql`.",
        "The Tollgate project has the same check in `scripts/check.sh`.",
        "In `acme/tollgate`, the list is `src/list.ts`.",
        "The list is `src/list.ts` in the `acme/tollgate` repo.",
        "The list is `src/list.ts` in [tollgate](https://example.org/tollgate).",
        "In your own project, edit `src/app.ts`.",
        "In the consuming app, routes are in `src/routes.ts`.",
        "We copied the layout from Tollgate (`src/layout/grid.ts`).",
        "Tollgate does this too; see its `src/layout/grid.ts`.",
        "## Tollgate's files\n\n- `src/gate.c`",
        "In the Tollgate repository:\n\n- `src/gate.c`",
        "Clone the Tollgate repository. Its routes are in `src/routes.ts`.",
    ],
    "brought by a step": [
        "```sh\ngit merge vendor/coupons\n```\n\n## Check\n\nRun `pytest tests/test_coupons.py`.",
        "This merges in:\n\n- `src/coupons.py`",
        "This adds:\n\n- `src/coupons.py`",
        "This skill installs `src/coupons.py`. Then open `src/coupons.py`.",
        "Check whether `src/coupons.py` is already there.",
        "If `src/coupons.py` is already registered, skip to step 3.",
        "After the merge, run `scripts/coupons.sh`.",
        "Once the patch is applied, `src/coupons.py` holds the rules.",
        "1. Copy `scripts/seed.sh` to `scripts/mine.sh`.\n2. Run `scripts/mine.sh`.",
        "```sh\ngit show vendor/coupons:src/coupons.py > src/coupons.py\n```\n\nRead `src/coupons.py`.",
        "```sh\ncurl -o scripts/get.sh URL\n```\n\nRun `scripts/get.sh`.",
        "1. Apply the patch.\n2. Run `pytest tests/test_coupons.py`.",
        "1. Merge the coupons branch.\n2. Open `src/coupons.py`.",
        "Read `docs/plan.md`, which step 2 wrote.",
        "Read `docs/plan.md` from the previous step.",
        "You should now have `src/coupons.py`.",
        "Step 1 unpacks the theme into `web/theme/`. Edit `web/theme/main.css`.",
    ],
    "written by a run": [
        "**Output:** `docs/audit.md`",
        "Findings are written to `docs/audit.md`.",
        "The script leaves its report at `docs/audit.md`.",
        "Keep your notes in `.claude/notes.md`.",
        "State lives in `.bazaar/state.json`.",
        "Screenshots go to `tests/shots/`.",
        "Failed runs leave traces under `tests/traces/`.",
        "The run writes a summary, `docs/summary.md`.",
        "The command saves each page under `docs/pages/`.",
        "`docs/audit.md` is written by the audit.",
        "`docs/audit.md` is rewritten on every run.",
        "Read the generated `docs/audit.md`.",
        "Open the resulting `docs/audit.md`.",
        "Resume from `docs/progress.md` if an earlier run left one.",
        "| Step | Output |\n|---|---|\n| audit | `docs/audit.md` |",
        "Logs: `scripts/run/last.txt`",
        "The default output folder is `docs/site/`.",
        "Tell the user that the report is at `docs/audit.md`.",
    ],
    "an illustration or a plan": [
        'Lead each rule with its folder ("in `src/billing/`: ...").',
        'A good title is "Fix the total in `src/billing/sum.py`".',
        "Mirror the source: `src/a/b.py` is tested in `tests/a/test_b.py`.",
        "Write imports as `src/kit/button`, not as relative paths.",
        "A refund would go in `src/refund.py`.",
        "`src/refund.py` is not written yet.",
        "`src/refund.py` (to be added) holds refunds.",
        "`src/refund.py` has yet to be built.",
        "We plan to move this to `src/billing/`.",
        "Later we will split it into `src/billing/` and `src/tax/`.",
        "- [ ] TODO: document this in `docs/refunds.md`",
        "## Roadmap\n\n- `src/billing/`",
        "Coming soon: `docs/refunds.md`.",
        "Once `src/billing/` lands, use it.",
        "A hypothetical `src/billing/api.py` has the same shape.",
        "Name pages in kebab case (`docs/getting-started.md`).",
    ],
}
# Each is close to one of the above, and dead all the same.
DEAD = [
    "In Bazaar, read `src/gate.c`.",
    "Claude keeps its rules in `docs/rules.md`.",
    "Routes are in `src/routes.ts`.",
    "Validators live in `src/rules.ts`.",
    "Run one test with `scripts/one.sh tests/test_tax.py`.",
    "```sh\ngit merge origin/main\n```\n\nRun `scripts/check.sh`.",
    "1. Merge the pull request.\n2. Run `scripts/release.sh`.",
    "After each change, run `scripts/check.sh`.",
    "The report's format is described in `docs/reports.md`.",
    "Logging is set up in `src/logs.py`.",
    "State is managed in `web/src/store.ts`.",
    "Plans must follow `docs/planning.md`.",
    'Read "`docs/rules.md`" first.',
    "Use the helpers in `src/test_helpers.py`.",
    "Files are read in `src/orders/file.reader.py`.",
]


def findings(text, files=FILES, **more):
    return guidelines(text, tree=TREE, files=files, **more).findings


def texts(kinds):
    return [text for listed in kinds.values() for text in listed]


@pytest.mark.parametrize("text", [*texts(STALE), *DEAD])
def test_a_stale_statement_is_found(text):
    assert [finding.rule for finding in findings(text)] == ["gdl.executable"]


@pytest.mark.parametrize("text", texts(SOUND))
def test_a_sound_statement_is_left_alone(text):
    assert findings(text) == ()


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (
            "Read `docs/a1.md`, `docs/setup.md` and `docs/b1.md`.",
            "docs/a1.md does not exist; docs/b1.md does not exist",
        ),
        ("Keep `docs/{setup,deploy}.md` current.", "docs/deploy.md does not exist"),
        ("Sum with `cart_total()` in `src/orders/cart.py`.", "src/orders/cart.py has no 'cart_total'"),
        ("Read `src/orders/cart.py:16`.", "src/orders/cart.py has no line 16: it ends at line 15"),
        ("`grand_total()` is at `cart.py:3`.", "'grand_total' is at line 14 of src/orders/cart.py, and not at line 3"),
        ("Use Node 18.", "this says node 18, and package.json asks for >=22.4"),
    ],
)
def test_the_message_says_all_that_is_wrong_on_the_line(text, message):
    assert [finding.message for finding in findings(text)] == [message]


def test_a_file_that_cannot_be_read_is_skipped():
    report = guidelines("Use Node 18, and read `src/a.py:90`.", tree=["src/a.py", "package.json"])
    assert report.findings == ()
    assert [entry.reason.split()[0] for entry in report.skipped] == ["package.json", "src/a.py"]


def test_a_version_is_held_to_the_manifests_of_its_own_folder():
    files = FILES | {"legacy/package.json": json.dumps({"engines": {"node": "18.x"}})}
    assert findings("Use Node 18.", files, path="legacy/AGENTS.md") == ()
    assert len(findings("Use Node 18.", files, path="web/AGENTS.md")) == 1
    assert findings("Use Node 18.", path="tests/fixtures/old/AGENTS.md") == ()


def test_a_change_reports_the_name_and_the_version_that_it_made_stale(box):
    rules = "- Sum with `grand_total()` in `src/orders/cart.py`.\n- Use Python 3.11.\n- Use Node 18.\n"
    change = {
        "src/orders/cart.py": CART.replace("grand_total", "grand_totals"),
        "pyproject.toml": FILES["pyproject.toml"].replace("3.11", "3.12"),
    }
    box.start_feature(base=FILES | {"AGENTS.md": rules}, change=change)
    found = box.json("guidelines", "--base", "main")["findings"]
    assert [finding["line"] for finding in found] == [1, 2]
    assert found[0]["fix"] == "Did you mean grand_totals?"
