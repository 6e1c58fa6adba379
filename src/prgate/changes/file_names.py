"""Tells a file's name or path from the versions, products, packages, hosts and media types that look like one."""

_EXTENSIONS = frozenset(
    """adoc asm astro bash bat bazel bin bzl c cc cfg cjs clj cmake cmd conf cpp cs csproj css csv cts cu cxx dart db
    dll dockerfile el elm env erl ex exe exs fish fs gemspec gif go gradle graphql groovy gz h hbs hcl hpp hs htm html
    ico in ini ipynb j2 jar java jinja jl jpeg jpg js json json5 jsonc jsonl jsx kt kts less lock log lua m md mdc mdx
    mjs mk ml mm mod mts nim nix pdf pem php pkl pl plist pm png po properties props proto ps1 psm1 py pyi pyx r rake rb
    rs rst sass sbt scala scss sh sln snap so sol sql sum svelte svg swift targets tex tf tmpl toml tpl ts tsv tsx txt
    vb vue wasm webp xaml xml yaml yml zig zip zsh bats erb pbxproj sqlite xlsx""".split()  # noqa: SIM905
)
BARE_NAMES = frozenset(
    """dockerfile makefile gemfile jenkinsfile justfile rakefile procfile codeowners .gitignore .gitattributes
    .dockerignore .editorconfig""".split()  # noqa: SIM905
)
_DOTFILES = ("ignore", "rc", "config", "attributes", "modules", ".env")
PRODUCTS = frozenset(
    f"{name}.js"
    for name in """alpine angular auth backbone chart d3 day discord electron ember express hls knockout moment nest
    next node nuxt p5 pdf preact react solid svelte three transformers video vue""".split()  # noqa: SIM905
) | {"llama.cpp", "whisper.cpp"}
_MEMBERS = ("console.log", "process.env", "res.json", "response.json", "request.json", "math.log")
_MEDIA_TYPES = ("application/", "audio/", "font/", "image/", "message/", "model/", "multipart/", "text/", "video/")
_DOMAINS = frozenset(("com", "org", "net", "io", "dev", "in", "co", "ai", "app", "rs", "sh", "edu", "gov", "me", "de"))


def is_path(word: str) -> bool:
    """Whether a word has a slash and a file's extension."""
    word = without_place(word)
    *folders, name = word.split("/")
    if not folders or "@" in word or not (_has_extension(name) or _is_anchored(word, name)):
        return False
    is_media_type = len(folders) == 1 and word.startswith(_MEDIA_TYPES) and name.startswith(("vnd.", "x-", "prs."))
    return not (is_media_type or _is_host(folders[0]) or (len(folders) < 4 and _names_products(folders, name)))


def is_file_name(word: str) -> bool:
    word = without_place(word)
    if "/" in word:
        return is_path(word)
    lower = word.lower()
    is_dotfile = word.startswith(".") and lower.endswith(_DOTFILES)
    return (
        lower in BARE_NAMES or is_dotfile or (_has_extension(word) and lower not in PRODUCTS and lower not in _MEMBERS)
    )


def without_place(word: str) -> str:
    """The word without a line number, an anchor or closing punctuation."""
    return word.partition(":")[0].partition("#")[0].rstrip(".")


def _has_extension(name: str) -> bool:
    stem, _, extension = name.rpartition(".")
    return (
        bool(stem) and name not in ("a.m", "p.m") and extension in _EXTENSIONS and not stem.replace(".", "").isdigit()
    )


def _is_anchored(word: str, name: str) -> bool:
    """Whether a word starts like a path or has several folders, and so is one whatever its extension."""
    stem, _, extension = name.rpartition(".")
    looks_like_extension = extension.isalpha() and extension.islower() and extension not in _DOMAINS
    return bool(stem) and looks_like_extension and word.startswith(("./", "../", "~/", "/", "src/", "docs/"))


def _is_host(name: str) -> bool:
    stem, _, ending = name.rpartition(".")
    return bool(stem.strip(".")) and ending in _DOMAINS


def _names_products(folders: list[str], name: str) -> bool:
    """Whether a word is a choice of products, such as React/Next.js, and no path."""
    return name.lower() in PRODUCTS and all(part[:1].isupper() or part.lower() in PRODUCTS for part in folders)
