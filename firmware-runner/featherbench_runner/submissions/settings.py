"""`featherbench.toml`: how a library is built, and what of it is measured."""

import posixpath
import re
import shlex
from collections.abc import Callable, Mapping
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BeforeValidator, Field, StringConstraints

from ..system.errors import BadInput, PastLimit
from ..system.tables import Table, parse_toml, validated

SETTINGS_FILE = "featherbench.toml"
_MAX_FILE_BYTES = 65_536
_CALL_WORDS = "(?:key|nonce|ad|message|ciphertext|sealed|data|tag|digest)(?:_bytes)?"
_SWITCHES = (
    "builtin|common|freestanding|gnu89-inline|inline|inline-functions|jump-tables|lto|"
    "omit-frame-pointer|peel-loops|schedule-insns|schedule-insns2|short-enums|signed-char|"
    "strict-aliasing|tree-vectorize|unroll-all-loops|unroll-loops|unsigned-char|wrapv"
)
# docs/reference/featherbench-toml.md lists these.
_SERVER_FLAGS = re.compile(
    rf"-O[0-3sgz]?|-std=(?:c|gnu)(?:\+\+)?\d\d|-f(?:no-)?(?:{_SWITCHES})|-w|-W[a-z][a-z0-9=-]*"
    r"|-m(?:no-)?(?:unaligned-access|call-prologues|strict-X)|-[DU][A-Za-z_]\w*(?:=.*)?"
)


def _as_tuple(value: Any) -> Any:
    return (value,) if isinstance(value, str) else value


def _as_words(value: Any) -> Any:
    if isinstance(value, list | tuple) and all(isinstance(each, str) for each in value):
        return [word for each in value for word in (shlex.split(each) if " -" in each else [each])]
    return shlex.split(value) if isinstance(value, str) else value


def _as_macro_text(value: Any) -> Any:
    return str(int(value)) if isinstance(value, int) else value


def _plain_word(value: Any) -> Any:
    return value.lower().replace("-", "") if isinstance(value, str) else value


def _printable(text: str) -> str:
    if not text.isprintable():
        raise ValueError("it must be printable text on one line")
    return text


def _one_line(text: str) -> str:
    return _printable(" ".join(text.split()))


def _no_word_of_ours(name: str) -> str:
    if re.fullmatch(_CALL_WORDS, name):
        raise ValueError(f"{name!r} has a meaning in the calls already, so choose another name")
    return name


def _with_slashes(path: str) -> str:
    return posixpath.normpath(path.replace("\\", "/"))


_Text = Annotated[str, AfterValidator(_printable)]
_CName = Annotated[str, StringConstraints(pattern=r"^[A-Za-z_][A-Za-z0-9_]*$")]
_StateName = Annotated[_CName, AfterValidator(_no_word_of_ours)]
_Label = Annotated[str, StringConstraints(pattern=r"^[A-Za-z0-9][A-Za-z0-9_.+-]{0,47}$")]
_Path = Annotated[_Text, StringConstraints(pattern=r'^[^"]+$'), AfterValidator(_with_slashes)]
_Paths = Annotated[tuple[_Path, ...], BeforeValidator(_as_tuple), Field(max_length=500)]
_Call = Annotated[str, AfterValidator(_one_line)]
_Calls = Annotated[tuple[_Call, ...], BeforeValidator(_as_tuple), Field(max_length=32)]
_SomeCalls = Annotated[_Calls, Field(min_length=1)]
_Size = Annotated[int, Field(strict=True, ge=0, le=4096)]
_KeySize = Annotated[int, Field(strict=True, ge=1, le=131_072)]


class SchemeCalls(Table):
    """A scheme behind the library's own API. The calls are C, and `adapters.py` has their words."""

    #: The headers that declare its functions; by default those of the file's `header`.
    header: _Paths = ()
    #: The variables that the calls need, each with its C type or a number of bytes. They count as
    #: RAM.
    state: Mapping[_StateName, _Text | Annotated[int, Field(strict=True, ge=1, le=131_072)]] = {}
    #: Calls before each operation. They count in `cycles`. In C, the first ones, as far as they
    #: need only the key, are also given as `setup_cycles`; of a MAC, only if all are such.
    setup: _Calls = ()
    cleanup: _Calls = ()  #: Calls after each operation. They count in `cycles`.
    vectors: _Paths = ()  #: Vector files to check it against.


class AeadCalls(SchemeCalls):
    key_bytes: _Size  #: The length of the key.
    nonce_bytes: _Size  #: The length of the nonce.
    tag_bytes: _Size  #: The length of the tag.
    encrypt: _SomeCalls  #: The calls that write `ciphertext` and `tag`.
    decrypt: _SomeCalls  #: The calls that check `tag` and write `message`.
    #: What the last call of `decrypt` returns for a right tag: `"zero"` or `"nonzero"`.
    success: Annotated[Literal["zero", "nonzero"], BeforeValidator(_plain_word)] = "zero"


class HashCalls(SchemeCalls):
    digest_bytes: _Size  #: The length of the digest.
    hash: _SomeCalls  #: The calls that write `digest`.


class XofCalls(SchemeCalls):
    hash: _SomeCalls  #: The calls that write `output`.


class MacCalls(SchemeCalls):
    key_bytes: _Size  #: The length of the key.
    nonce_bytes: _Size = 0  #: The length of the nonce, if it takes one.
    tag_bytes: _Size  #: The length of the tag.
    mac: _SomeCalls  #: The calls that write `tag`.


class PublicKeyCalls(SchemeCalls):
    """`public_key_adapters.py` has the words of these calls."""

    secret_key_bytes: _KeySize  #: The length of a secret key.
    public_key_bytes: _KeySize  #: The length of a public key.
    keygen: _SomeCalls  #: The calls that write `public_key`.


class AgreementCalls(PublicKeyCalls):
    shared_bytes: _KeySize  #: The length of the shared secret.
    agree: _SomeCalls  #: The calls that write `shared`.


class SignatureCalls(PublicKeyCalls):
    signature_bytes: _KeySize  #: The length of a signature.
    seed_bytes: _KeySize | None = None  #: The length of `seed`; by default the secret key's.
    sign: _SomeCalls  #: The calls that write `signature`.
    verify: _SomeCalls  #: The calls that `require` it to be valid.


class KemCalls(PublicKeyCalls):
    ciphertext_bytes: _KeySize  #: The length of a ciphertext.
    shared_bytes: _KeySize  #: The length of the shared secret.
    encapsulate: _SomeCalls  #: The calls that write `ciphertext` and `shared`.
    decapsulate: _SomeCalls  #: The calls that write `shared`.


class FunctionCalls(Table):
    call: str  #: The call to measure, as for `--function`.
    #: Calls that come before it, as for `--setup`.
    setup: Annotated[tuple[str, ...], BeforeValidator(_as_tuple), Field(max_length=16)] = ()
    expect: str | None = None  #: Its output in hex, as for `--expect`.
    header: _Paths = ()  #: The headers that declare it.


_MEASURED = ("aead", "hash", "xof", "mac", "agreement", "signature", "kem", "function")


class Settings(Table):
    #: Patterns of C, C++, assembly and `.a` files, in which `**` crosses folders. By default it is
    #: all but tests, examples and the like.
    sources: _Paths = ()
    exclude: _Paths = ()  #: Patterns to leave out of those.
    #: Folders of headers; `-I` wins over them. After them come those called `include`, those beside
    #: the sources, and any that alone holds a wanted header.
    include: _Paths = ()
    #: A table of macros; `-D` wins over it.
    define: Mapping[_CName, Annotated[_Text, BeforeValidator(_as_macro_text)]] = {}
    #: Flags for the library's sources; `--cflags` wins over them.
    cflags: Annotated[tuple[_Text, ...], BeforeValidator(_as_words), Field(max_length=100)] = ()
    header: _Paths = ()  #: The headers that declare the functions; `--header` wins over them.
    aead: Mapping[_Label, AeadCalls] = {}  #: An AEAD to measure.
    hash: Mapping[_Label, HashCalls] = {}  #: A hash to measure.
    xof: Mapping[_Label, XofCalls] = {}  #: An XOF to measure.
    mac: Mapping[_Label, MacCalls] = {}  #: A MAC to measure.
    agreement: Mapping[_Label, AgreementCalls] = {}  #: A key agreement to measure.
    signature: Mapping[_Label, SignatureCalls] = {}  #: A signature scheme to measure.
    kem: Mapping[_Label, KemCalls] = {}  #: A KEM to measure.
    function: Mapping[_Label, FunctionCalls] = {}  #: Any one function to measure.

    @property
    def measured(self) -> list[tuple[str, SchemeCalls | FunctionCalls]]:
        """Each with its label."""
        return [pair for name in _MEASURED for pair in getattr(self, name).items()]

    def overridden_by(self, other: "Settings") -> "Settings":
        """Its macros and folders win, and what it measures takes the place of all of this one's."""
        changes = {
            "sources": other.sources or self.sources,
            "include": (*other.include, *self.include),
            "define": {**self.define, **other.define},
            "header": other.header or self.header,
        }
        if other.measured:
            changes |= {name: getattr(other, name) for name in _MEASURED}
        return self.model_copy(update=changes)

    def with_paths(self, moved: Callable[[str], str]) -> "Settings":
        """With each path of `sources`, `exclude` and `include` changed."""
        keys = ("sources", "exclude", "include")
        return self.model_copy(update={key: (*map(moved, getattr(self, key)),) for key in keys})

    def confined(self) -> "Settings":
        """For a server. Raises `BadInput` for a path out of the upload, or a flag off the list."""
        headers = (*self.header, *(it for _, calls in self.measured for it in calls.header))
        for path in (*self.sources, *self.include, *headers):
            if re.match(r"/|\.\.(/|$)|~|[A-Za-z]:", path):
                raise BadInput(f"{SETTINGS_FILE}: {path!r} lies outside the upload.")
        for flag in self.cflags:
            if not _SERVER_FLAGS.fullmatch(flag):
                raise BadInput(
                    f"{SETTINGS_FILE}: cflags: a server does not take {flag[:80]!r}. The manual's "
                    "page on featherbench.toml lists the flags that it takes."
                )
        return self


def settings_file(files: Mapping[str, bytes]) -> str | None:
    """At the top, or in the one folder that holds everything, as in most archives."""
    top = posixpath.commonpath([posixpath.dirname(path) for path in files] or [""])
    wanted = posixpath.join(top, SETTINGS_FILE).lower()
    return next((path for path in files if path.lower() == wanted), None)


def settings_in(files: Mapping[str, bytes]) -> Settings:
    """With its paths from the top of the files. Raises `BadInput`, naming a wrong key."""
    if not (path := settings_file(files)):
        return Settings()
    if len(files[path]) > _MAX_FILE_BYTES:
        raise PastLimit(f"{path} is past the limit of {_MAX_FILE_BYTES:,} bytes.")
    table = parse_toml(files[path], path)
    if named := {"cc", "compiler"} & table.keys():
        raise BadInput(f"{path}: {min(named)}: a compiler is named with --cc, and never in a file.")
    folder = posixpath.dirname(path)
    settings = validated(Settings, table, path)
    return settings.with_paths(lambda it: posixpath.normpath(posixpath.join(folder, it)))


def function_settings(
    call: str | None, setup: tuple[str, ...], expect: str | None
) -> dict[str, dict[str, Any]]:
    """The `function` table that these options stand for."""
    if call is None:
        if setup or expect is not None:
            raise BadInput("--setup and --expect go with --function.")
        return {}
    return {"call": {"call": call, "setup": setup, "expect": expect}}
