"""Generated commands run in real bash, with stub programs. The reader must agree, or say that it cannot tell."""

import itertools
import os
import re
import shlex

from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from prgate.features.hooks.shell.unknown import CannotTell
from tests.hooks.reading import UNKNOWN, calls_of, fresh_folder, read, run_in_bash

EXAMPLES = int(os.environ.get("PRGATE_SHELL_EXAMPLES", "200"))
PIECES = [
    *("a", "two words", " ", "\n", "\n\n", "\t", "'", '"', "`", "\\", "\\n", "$", "(", ")", "1)", "#", " # "),
    *("!", "*", "?", "~", "{", "}", "[x]", ";", "&&", "|", ">", "%", "%s", "-n", "=", "é—🎉", "$A", "$(x)", "EOF "),
    "gh pr create -b no",
]
texts = st.lists(st.sampled_from(PIECES), max_size=6).map("".join)
names = st.sampled_from("AB")
files = st.sampled_from(["pr.md", "./pr.md", "new.md", "'my notes.md'", '"$F"', "$T"])


def escaped(text, characters):
    return "".join(f"\\{char}" if char in characters else char for char in text)


def ansi_c(text):
    spelled = escaped(text, "\\'").replace("\n", "\\n").replace("—", "\\xe2\\x80\\x94").replace("é", "\\u00e9")
    return f"$'{spelled}'"


@st.composite
def heredocs(draw):
    """The redirection, and the lines that follow its line."""
    text, dash = draw(texts), draw(st.sampled_from(["", "-", " "]))
    opening = draw(st.sampled_from(["'END'", '"END"', "\\END", "E'N'D", "END"]))
    if opening == "END":
        text = escaped(text, "\\$`") + draw(st.sampled_from(["", "$A", "${B}x", "\\\nx", '\\"', "$(echo 'in')"]))
    tab = "\t" * (dash == "-")
    return f"<<{dash}{opening}", f"\n{tab}{text}\n{tab}END\n"


literals = st.one_of(
    texts.map(shlex.quote),
    texts.map(lambda text: '"' + escaped(text, '\\"$`') + '"'),
    texts.map(ansi_c),
    texts.map(lambda text: "".join("'\n'" if char == "\n" else f"\\{char}" for char in text) or "''"),
    st.sampled_from(['"a\\b\\\nc"', '"$A"', '"${B}"', "$A", '"${A:-none}"', '"${B:+set}"', '"${A%a}"', '"${B//a/b}"']),
)


def printers(words):
    return st.one_of(
        st.builds("echo {} {}".format, st.sampled_from(["", "-n", "-e", "-ne"]), words),
        st.builds("printf {} {} {}".format, st.sampled_from(["%s", "'%s\\n'", "'%b|%s'", "'- %s'"]), words, words),
        st.builds("printf -- {}".format, words),
        st.builds("cat {}".format, files),
        st.builds("cat {} - <<< {}".format, files, words),
        heredocs().map(lambda doc: f"{{ cat {doc[0]}{doc[1]}}}"),
        st.sampled_from(["works", "pwd"]),
    )


words = st.recursive(
    literals,
    lambda inner: st.one_of(
        st.builds("{}{}".format, inner, inner),
        printers(inner).map('"$({})"'.format),
        heredocs().map(lambda doc: f'"$(cat {doc[0]}{doc[1]})"'),
        files.map('"$(< {})"'.format),
        files.map('"`cat {}`"'.format),
    ),
    max_leaves=3,
)
output = printers(words)
wrappers = st.sampled_from(["", "", "env X=1 ", "command ", "timeout 9 ", "A=own ", "~/bin/", "nice -n 1 "])
GH = "gh pr create -t @ID@"
calls = st.one_of(
    st.builds(f"{{}}{GH} -b {{}}".format, wrappers, words),
    st.builds(f"{{}}{GH} \\\n  -F {{}} 2>&1".format, wrappers, files),
    st.builds(f"{{}} | {GH} -F -".format, output),
    st.builds(f"{GH} -F <({{}})".format, output),
    st.builds(f"{GH} -F - < {{}}".format, files),
    heredocs().map(lambda doc: f"{{ {GH} -F - {doc[0]} >/dev/null{doc[1]}}}"),
)
effects = st.one_of(
    st.builds("{}{}{}{}".format, st.sampled_from(["", "export "]), names, st.sampled_from(["=", "+="]), words),
    st.builds("{} {} {}".format, output, st.sampled_from([">", ">>", "2>/dev/null >"]), files),
    # A pipeline that reads the file which it writes is a race, so tee is fed literals alone.
    st.builds("echo {} | {} {}".format, literals, st.sampled_from(["tee", "tee -a"]), files),
    st.builds(
        lambda how, name, doc: f"{{ {how} -r -d '' {name} {doc[0]}{doc[1]}}}",
        st.sampled_from(["read", "IFS= read"]),
        names,
        heredocs(),
    ),
    st.builds("printf -v {} %s {}".format, names, words),
    st.builds("{} {}".format, st.sampled_from(["edits", "cp pr.md", "touch", "wc -l"]), files),
    st.sampled_from(
        ["cd notes", "cd nowhere", "unset A", "F=new.md", "works", "true", "false", "[ -s new.md ]", '[ -n "$A" ]']
    ),
    words.map("echo {}".format),
)


def compounds(inner):
    shapes = [
        "{0}; {1}", "{0}\n{1}", "{0} && {1}", "{0} || {1}", "{0} # it's `a comment\n{1}",
        "( {0} ); {1}", "{{ {0}; }} > new.md; {1}",
        "if {0}; then {1}; else {2}; fi", "if fails; then {0}; elif works; then {1}; fi", "fails || {0}",
        "for A in x 'y z'; do {0}; done; {1}", "for n in 1 2; do {0} && break; {1}; done", "B=$( {0} ); {1}",
        "case $A in a*) {0};; (two*|x) {1};; *) {2};; esac", "f() {{ local A=inner; {0}; }}; f; {1}",
        "while read -r B; do {{ {0}; }} </dev/null; done <<< $'one\\ntwo'",
        "( {0}; exit; {1} ); {2}", "! {{ {0}; }} || {1}",
    ]  # fmt: skip
    return st.one_of(
        st.builds(str.format, st.sampled_from(shapes), inner, inner, inner),
        st.builds(lambda how, script: f"{how} {shlex.quote(script)}", st.sampled_from(["bash -c", "eval"]), inner),
    )


steps = st.recursive(st.one_of(effects, effects, calls), compounds, max_leaves=5)
commands = st.builds("A=a B='b c'; export F=pr.md T=$(mktemp -p .)\n{}\n{}\n{}".format, steps, steps, calls)


def numbered(command):
    numbers = itertools.count()
    return re.sub("@ID@", lambda _: f"call{next(numbers)}", command)


def test_the_reader_agrees_with_bash_or_cannot_tell(scratch_home):
    tally = {"agreed": 0, "cannot tell": 0}

    @settings(max_examples=EXAMPLES, phases=[Phase.generate])  # shrinking through bash takes minutes
    @given(commands.map(numbered))
    def compare(command):
        folder = fresh_folder(scratch_home)
        found = read(command, folder)
        for title, body in run_in_bash(command, folder, scratch_home):
            assert (title, body) in found or (title, UNKNOWN) in found, found
            tally["agreed" if (title, body) in found else "cannot tell"] += 1

    compare()
    print(tally)
    assert tally["agreed"] > 3 * tally["cannot tell"] > 0


@settings(max_examples=600)
@given(
    st.lists(
        st.sampled_from([*PIECES, "<<", "<<E\n", "${", "$((", "@'\n", "if ", "case ", "[[ ", "; ", "\0"]), max_size=14
    ),
    st.booleans(),
)
def test_any_text_is_read_or_refused(pieces, powershell):
    try:
        found = calls_of("".join(pieces), "/nowhere", powershell)
    except CannotTell:
        return
    assert len(found) <= pieces.count("gh pr create -b no")
