"""Commands as agents write them. Each expectation for bash is also held against real bash."""

import pytest

from prgate.features.hooks.shell.unknown import CannotTell, cause_of
from tests.hooks.reading import UNKNOWN, calls_of, fresh_folder, read, run_in_bash

GH = "gh pr create -t T"
KNOWN = {
    f"{GH} -b \"$(cat <<'EOF'\nit's 1) odd\nEOF)\"": "it's 1) odd",
    f"{GH} -b \"$(cat <<'EOF'\n  EOF\nEOF is a word\nEOF\n)\"": "  EOF\nEOF is a word",
    f"{GH} -F - <<'EOF'\nnever closed": "never closed\n",
    f"{GH} -F /dev/stdin <<EOF\njoined \\\nline\nEOF": "joined line\n",
    f"cat <<A >x.md; {GH} -F - <<B\nfirst\nA\nsecond\nB": "second\n",
    f"cat > x.md <<'EOF' && {GH} -F x.md\nlater\nEOF": "later\n",
    f"cat <<'EOF' |\npiped\nEOF\n{GH} -F -": "piped\n",
    f'{GH} -b "$(cat pr.md; echo; echo more)"': "on disk\n\nmore",
    f"{GH} -b \"`cat 'my notes.md'`\"": "spaced",
    f"{GH} -F my\\ notes.md": "spaced\n\n",
    f"{GH} -F notes/*.md": "in notes\n",
    f'{GH} -F "$PWD/notes/../pr.md"': "on disk\n",
    f"{GH} -F ~/work/pr.md": "on disk\n",
    f'{GH} -F "$(pwd)/pr.md"': "on disk\n",
    f"{GH} -F <(printf '%s\\n' a b)": "a\nb\n",
    f'f=$(mktemp -p .); trap \'rm -f "$f"\' EXIT; echo x >"$f"; {GH} -F "$f"': "x\n",
    f'd=$(mktemp -d -p .) && echo x > "$d/b.md" && {GH} -F "$d/b.md"': "x\n",
    f"a=$(mktemp -p .) b=$(mktemp -p .); echo A >$a; echo B >$b; {GH} -F $a": "A\n",
    f'f="pr-$$-$(date +%s).md"; echo x > "$f"; {GH} -F "$f"': "x\n",
    f'echo x > "${{TMPDIR:-.}}/b.md"; {GH} -F b.md': "x\n",
    f"mkdir -p a/b && echo x > a/b/c.md\n{GH} -F a/b/c.md": "x\n",
    f"mkdir d && cd d && echo x > c.md && {GH} -F c.md": "x\n",
    f"{{ echo a; echo b >&2; cat pr.md; }} > x.md; {GH} -F x.md": "a\non disk\n",
    f"tee x.md >/dev/null <<< teed; {GH} -F x.md": "teed\n",
    f"cp pr.md notes; echo more >> notes/pr.md; {GH} -F notes/pr.md": "on disk\nmore\n",
    f"mv pr.md x.md; {GH} -F x.md": "on disk\n",
    f'echo "$(cat pr.md) too" > pr.md; {GH} -F pr.md': "on disk too\n",
    f"{GH} -F /dev/fd/3 3<<< third": "third\n",
    f'{GH} -F "$(realpath notes/pr.md)"': "in notes\n",
    f'git init -q; echo x > "$(git rev-parse --git-dir)/b"; {GH} -F "$(git rev-parse --git-dir)/b"': "x\n",
    f"find notes -name pr.md -exec {GH} -b x \\;": "x",
    f"wc -w pr.md; grep -c x pr.md; sed -n 1p pr.md; git add pr.md; {GH} -F pr.md": "on disk\n",
    f"edits notes/pr.md; {GH} -F pr.md": "on disk\n",
    f"edits pr.md; echo fresh > pr.md; {GH} -F pr.md": "fresh\n",
    f"read -r -d '' B <<'EOF' || true\n  a\n  b\nEOF\n{GH} -b \"$B\"": "a\n  b",
    f'B=a; B+=$\'\\n\'b; B="$B c"; {GH} -b "$B"': "a\nb c",
    f'B=outer; B=inner {GH} -b "$B"': "outer",
    f'B=kept; echo | B=lost; (B=lost); {GH} -b "$B"': "kept",
    'args=(-t T\n  -b "in array") ; args+=(--draft); gh pr create "${args[@]}"': "in array",
    "G=gh; $G pr create -t T -b x": "x",
    '"$(command -v gh)" pr create -t T -b x': "x",
    "\\gh 'pr' \"create\" -t T -b x": "x",
    f'open() {{ local b="$1"; {GH} -b "$b"; }}; open arg': "arg",
    f'function open {{ {GH} "$@"; }}\nopen -b arg': "arg",
    f'retry() {{ for i in 1 2 3; do "$@" && return; sleep 0; done; }}; retry {GH} -b x': "x",
    f"until {GH} -b x; do sleep 1; done": "x",
    f"n=0; while (( n++ < 1 )); do {GH} -b x; done": "x",
    f"for ((i=0; i<1; i++)); do {GH} -b x; done": "x",
    f"[[ -f pr.md && ! -d pr.md ]] && {GH} -F pr.md": "on disk\n",
    f"if [ -f nothing.md ]; then {GH} -F nothing.md; else {GH} -b x; fi": "x",
    f"set -euo pipefail\nworks || exit 1\ncd notes || exit\n{GH} -F pr.md": "in notes\n",
    f"pushd notes >/dev/null; popd >/dev/null; {GH} -F pr.md": "on disk\n",
    f"cd notes; cd - ; {GH} -F pr.md": "on disk\n",
    f"cd nowhere; {GH} -F pr.md": "on disk\n",
    f"env -C notes -u X Y=1 {GH} -F pr.md": "in notes\n",
    f"timeout -k 1 --signal=INT 9s nohup {GH} -b x": "x",
    f"time exec {GH} -b x": "x",
    f"{GH} -b x & wait": "x",
    f'echo "opened $({GH} -b x)"': "x",
    f"cat <<EOF\n$({GH} -b x)\nEOF": "x",
    f"export B=x; bash -o pipefail -c '{GH} -b \"$B\"'": "x",
    f"sh -c '{GH} -b \"$1\"' name given": "given",
    f"bash <<'EOF'\n{GH} -b x\nEOF": "x",
    f"cat > go.sh <<'EOF'\n#!/usr/bin/env bash\n{GH} -b \"$1\"\nEOF\nchmod +x go.sh && ./go.sh x": "x",
    f"eval \"{GH} -b 'x y'\"": "x y",
    f"echo 1 | xargs -I{{}} {GH} -b x": "x",
    f"{GH} -b a#b # comment": "a#b",
    f'{GH} -b "costs $ 5 or 100%!"': "costs $ 5 or 100%!",
    f"echo -e 'a\\tb\\0101' | {GH} -F -": "a\tbA\n",
    f"printf '%-3s|%d%%\\n' a 5 | {GH} -F -": "a  |5%\n",
}
CANNOT_BE_KNOWN = {
    f'{GH} -b "$(works)"': "the output of `works`",
    f'{GH} -b "run `works` first"': "the output of `works`",
    f'{GH} -b "${{NEVER_SET:-fallback}}"': "$NEVER_SET",
    f"B=x; bash -c '{GH} -b \"$B\"'": "$B",
    f"{GH} $FLAGS": "$FLAGS",
    f"{GH} -F -": "standard input",
    f"cat pr.md >> pr.md; {GH} -F pr.md": "still being written",
    f"pwsh -NoProfile -Command '{GH} -b $b'": "$b",
    f"B='{'-l x ' * 2000}'; {GH} $B": "a long text outside quotes",
    f"{GH} -F notes": "no plain file",
    f"rm pr.md; {GH} -F pr.md": "does not exist",
    f"head -1 pr.md | {GH} -F -": "`head`",
    f"works >> pr.md; {GH} -F pr.md": "`works`",
    f"works 2> pr.md; {GH} -F pr.md": "stream 2",
    f"works | tee pr.md; {GH} -F pr.md": "`works`",
    f"perl -pi -e 's/a/b/' *.md; {GH} -F pr.md": "`perl` is handed",
    f"python3 - <<'EOF'\nopen('pr.md', 'w')\nEOF\n{GH} -F pr.md": "`python3` is handed",
    f"pandoc --output=./pr.md x; {GH} -F pr.md": "`pandoc` is handed",
    f"prgate check --fix pr.md && {GH} -F pr.md": "`prgate` is handed",
    f"git checkout main -- pr.md; {GH} -F pr.md": "`git` is handed",
    f'if works; then B=a; else B=b; fi; {GH} -b "$B"': "how an earlier step ends",
    f'cd "$SOMEWHERE" && {GH} -F pr.md': "$SOMEWHERE",
    f'works | while read -r line; do {GH} -b "$line"; done': "`works`",
    f"works | xargs -0 {GH} -b": "`xargs`",
    f'{GH} -b "$((1 + 1)) things"': "arithmetic",
}
NEVER_RUN = [
    f"false && {GH} -b x",
    f"true || {GH} -b x",
    f"exit 0; {GH} -b x",
    f"unused() {{ {GH} -b x; }}",
    f'gh() {{ echo "$@"; }}; {GH} -b x',
    f"alias open='{GH} -b x'",
    f'CMD="{GH} -b x"; echo $CMD',
    f"echo \"\\$({GH} -b x)\" '`{GH} -b x`'",
    f"cat > go.sh <<'EOF'\n{GH} -b x\nEOF\nbash -n go.sh",
    f": <<'COMMENT'\n{GH} -b x\nCOMMENT",
    f"cat <<EOF\n{GH} -b x\nit's ` odd\nEOF",
    f"python3 -c 'print(\"{GH} -b x\")'",
    f"command -v gh pr create; which gh; works {GH}",
    f"echo a \\\n  {GH} -b x",
    f"case x in y) {GH} -b x;; esac",
    f'ls !(a|b) 2>/dev/null; echo "${{X:-"{GH}"}}" ${{#X}} ${{X[@]:1}} $(( (1) << 2 )) # {GH}',
]
POWERSHELL = {
    f"{GH} --body 'it''s $5'": "it's $5",
    f'{GH} `\n  --body "a`nb ""c"" `$d ``e``"': 'a\nb "c" $d `e`',
    f"{GH} --body @'\nit's `n $raw\n'@ --draft": "it's `n $raw",
    f'$Who = "us"\n$body = @"\r\nfor "$who"\r\n"@\r\n{GH} --body $Body': 'for "us"',
    f"@'\npiped\n'@ | {GH} -F -": "piped\n",
    "& 'C:\\Program Files\\GitHub CLI\\gh.exe' pr create -t T -F .\\notes\\pr.md 2>&1 | Out-Null": "in notes\n",
    f"Set-Location -Path notes; if ($?) {{ $url = {GH} --body-file=pr.md }}": "in notes\n",
    f"git push && {GH} -b x # don't": "x",
    f"{GH} --body (Get-Content pr.md -Raw)": UNKNOWN,
    f'{GH} --body "$(git log -1)"': UNKNOWN,
    f"{GH} --body $env:BODY": UNKNOWN,
    f"$b = 'a' + 'b'; {GH} --body $b": UNKNOWN,
    f"$b = 'a'; if ($x) {{ $b = 'c' }}; {GH} --body $b": UNKNOWN,
    f"'x' | Set-Content pr.md; {GH} -F pr.md": UNKNOWN,
    f"git log > pr.md; {GH} -F pr.md": UNKNOWN,
    "gh pr create @arguments -t T": UNKNOWN,
}


@pytest.mark.parametrize(("command", "body"), KNOWN.items())
def test_a_known_description_is_the_one_that_bash_sends(scratch_home, command, body):
    folder = fresh_folder(scratch_home)
    assert read(command, folder) == [("T", body)]
    assert run_in_bash(command, folder, scratch_home) == [("T", body)]


@pytest.mark.parametrize(("command", "cause"), CANNOT_BE_KNOWN.items(), ids=lambda text: text[:60])
def test_what_cannot_be_known_names_its_cause(scratch_home, command, cause):
    assert cause in cause_of(calls_of(command, fresh_folder(scratch_home))[0].body)


@pytest.mark.parametrize("command", NEVER_RUN)
def test_a_command_that_is_never_run_is_no_call(scratch_home, command):
    folder = fresh_folder(scratch_home)
    assert read(command, folder) == [] == run_in_bash(command, folder, scratch_home)


@pytest.mark.parametrize(("command", "body"), POWERSHELL.items())
def test_powershell(scratch_home, command, body):
    assert read(command, fresh_folder(scratch_home), powershell=True) == [("T", body)]


@pytest.mark.parametrize(
    "command",
    [
        f"Write-Host '{GH} -b x'",
        f"<# {GH} #> git commit -m @'\n{GH} -b x\n'@",
        "gh issue create `\n --label \"$TYPE\" --body 'pr create'",
        "$h = @{ a = 1 }; gh pr list | ForEach-Object { $_.title }",
    ],
)
def test_powershell_mentions_are_no_calls(command):
    assert calls_of(command, "/", powershell=True) == []


@pytest.mark.parametrize(
    "command",
    [
        f"{GH} -b 'never closed",
        f"if true; then {GH}",
        "( " * 5_000 + GH + " )" * 5_000,
        f"f() {{ f; f; }}; f; {GH}",
        "A=x; " + "A=$A$A; " * 60 + GH,
        "for a in 1 2 3 4 5 6 7 8 9; do " * 9 + GH + "; done" * 9,
        "x " * 400_000 + GH,
    ],
    ids=lambda command: command[:24],
)
def test_a_command_beyond_the_reader_is_refused(command):
    with pytest.raises(CannotTell):
        calls_of(command, "/")
