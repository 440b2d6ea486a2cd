"""Writes the C that puts a library's own calls behind the interface of a kind."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import takewhile

from ..kinds import find_interface, upload_forms
from .settings import SETTINGS_FILE, AeadCalls, HashCalls, MacCalls, SchemeCalls, XofCalls

CONTEXT_PROBE = "featherbench_context_probe"  # an array as long as the context
_STRICT = ("implicit-function-declaration", "int-conversion", "incompatible-pointer-types")
_IN, _OUT, _LENGTH = "const unsigned char *", "unsigned char *", "unsigned long long "
_SETUP_OF = {"aead": "crypto_aead_setup", "mac": "crypto_mac_setup"}


def interface_of(calls: SchemeCalls) -> tuple[str, dict[str, int]]:
    """With the macros that its api.h would have."""
    if isinstance(calls, HashCalls):
        return "hash", {"CRYPTO_BYTES": calls.digest_bytes}
    if isinstance(calls, XofCalls):
        name = "cxof" if _is_customised(calls) else "xof"
        return name, dict(upload_forms()[name].implied)
    assert isinstance(calls, AeadCalls | MacCalls)
    name, tag = (
        ("aead", "CRYPTO_ABYTES") if isinstance(calls, AeadCalls) else ("mac", "CRYPTO_BYTES")
    )
    sizes = {"CRYPTO_KEYBYTES": calls.key_bytes, "CRYPTO_NPUBBYTES": calls.nonce_bytes}
    return name, sizes | {tag: calls.tag_bytes}


def adapter_text(calls: SchemeCalls, headers: Sequence[str], toml: str, is_cxx: bool) -> str:
    """The compiler's messages point at the lines of `toml`, the text of the settings."""
    return "\n".join([*Adapter(calls, toml, is_cxx).lines(headers), ""])


def clashing_names(calls: SchemeCalls) -> dict[str, str]:
    """New names for those of the library's functions that are called as our entry points are."""
    text = [calls.model_dump_json()]
    entries = find_interface(interface_of(calls)[0]).operations[0].entries
    return {name: f"library_{name}" for name in entries if mentions(text, name)}


def _entry(name: str) -> str:
    """The name as it is, whatever macro the library has of it."""
    return f'\n#pragma push_macro("{name}")\n#undef {name}\n{name}\n#pragma pop_macro("{name}")\n'


def _is_customised(calls: XofCalls) -> bool:
    return mentions((*calls.setup, *calls.hash), "customisation")


def mentions(calls: Iterable[str], word: str) -> bool:
    return any(re.search(rf"\b{word}\b", call) for call in calls)


def _needs_only_key(call: str) -> bool:
    return not mentions([call], "(?:nonce|ad|message|ciphertext|data|tag)(?:_bytes)?")


class Adapter:
    def __init__(self, calls: SchemeCalls, toml: str, is_cxx: bool) -> None:
        self._calls, self._toml, self._is_cxx = calls, toml, is_cxx
        self._interface = self._interface_name()
        # A C++ object cannot be set up in memory on which no constructor has run.
        can_be_apart = self._interface in _SETUP_OF and not is_cxx
        self._key_setup = tuple(takewhile(_needs_only_key, calls.setup if can_be_apart else ()))
        if isinstance(calls, MacCalls) and self._key_setup != calls.setup:
            self._key_setup = ()  # its context outlives a call, which may have spent the key
        self._sets_up_apart = bool(self._key_setup)

    def _interface_name(self) -> str:
        return interface_of(self._calls)[0]

    def lines(self, headers: Sequence[str]) -> Iterator[str]:
        calls = self._calls
        yield from ("#include <stddef.h>", "#include <stdint.h>")
        yield from (f'#include "{header}"' for header in headers)
        yield from (f'#pragma GCC diagnostic error "-W{it}"' for it in _STRICT if not self._is_cxx)
        sizes = (
            (name, size) for name, size in calls if name.endswith("_bytes") and size is not None
        )
        yield from (f"#define {name} {size}" for name, size in sizes)
        yield from self._state()
        yield 'extern "C" {' * self._is_cxx
        yield from self._functions()
        yield "}" * self._is_cxx

    def _functions(self) -> Iterator[str]:
        calls = self._calls
        if isinstance(calls, AeadCalls):
            yield from self._aead(calls)
        elif isinstance(calls, MacCalls):
            yield from self._mac(calls)
        elif isinstance(calls, HashCalls):
            yield f"int {_entry('crypto_hash')}({_OUT}digest, {_IN}in_, {_LENGTH}length_) {{"
            yield f"{_OUT}message = ({_OUT})in_; size_t message_bytes = length_;"
            yield from self._body(calls.hash)
            yield "return 0; }"
        elif isinstance(calls, XofCalls):
            yield from self._xof(calls)

    def _state(self) -> Iterator[str]:
        yield "struct state_ { char never_empty_;" if not self._calls.state else "struct state_ {"
        for name, kind in self._calls.state.items():
            yield self._line_of(str(kind))
            is_bytes = isinstance(kind, int)
            array = f"unsigned char {name}_[{kind}] __attribute__((aligned(8)));"
            yield array if is_bytes else f"__typeof__({kind}) {name}_;"
        yield "};"
        yield from (f"#define {name} (state_->{name}_)" for name in self._calls.state)

    def _line_of(self, text: str) -> str:
        found = self._toml.find(text.removeprefix("is_zero_ = !(").removesuffix(")"))
        number = self._toml.count("\n", 0, max(found, 0)) + 1
        return f'#line {number} "{SETTINGS_FILE}"'

    def _statements(self, calls: Iterable[str]) -> Iterator[str]:
        for call in calls:
            yield from (self._line_of(call), f"{call};")

    def _setup_function(self, kind: str, first: str = "") -> Iterator[str]:
        name = _SETUP_OF[self._interface]
        yield f"__attribute__((noinline)) void {_entry(name)}({kind} *context_, {_IN}key_) {{"
        yield "struct state_ *state_ = (struct state_ *)context_;"
        yield f"{_OUT}key = ({_OUT})key_; {first}"
        yield from self._statements(self._key_setup)
        yield "}"

    def _body(self, calls: Sequence[str], has_state: bool = False) -> Iterator[str]:
        if not has_state:
            yield "struct state_ held_, *state_ = &held_;"
            yield f"{_SETUP_OF['aead']}(state_, key);" * self._sets_up_apart
        yield from self._statements(self._calls.setup[len(self._key_setup) :])
        yield from self._statements((*calls, *self._calls.cleanup))

    def _aead(self, calls: AeadCalls) -> Iterator[str]:
        def words(source: str, target: str, listed: Sequence[str]) -> Iterator[str]:
            yield f"{_OUT}{source} = ({_OUT})in_, *{target} = out_, *data = out_;"
            yield f"{_OUT}ad = ({_OUT})ad_, *nonce = ({_OUT})nonce_, *key = ({_OUT})key_;"
            yield f"{_OUT}tag = ciphertext + message_bytes; size_t ad_bytes = ad_length_;"
            yield "size_t sealed_bytes = message_bytes + tag_bytes;"
            yield "__builtin_memmove(data, in_, message_bytes);" * mentions(listed, "data")

        if self._sets_up_apart:
            yield f"char {CONTEXT_PROBE}[sizeof(struct state_)] = {{0}};"
            yield from self._setup_function("struct state_")
        given = f"{_IN}in_, {_LENGTH}length_, {_IN}ad_, {_LENGTH}ad_length_"
        keyed = f"{_IN}nonce_, {_IN}key_"
        made = f"{_OUT}out_, {_LENGTH}*made_"
        yield f"int {_entry('crypto_aead_encrypt')}({made}, {given}, {_IN}none_, {keyed}) {{"
        yield "size_t message_bytes = length_;"
        yield from words("message", "ciphertext", calls.encrypt)
        yield from self._body(calls.encrypt)
        yield "*made_ = sealed_bytes; return 0; }"

        yield f"int {_entry('crypto_aead_decrypt')}({made}, {_OUT}none_, {given}, {keyed}) {{"
        yield "if (length_ < tag_bytes) return -1;"
        yield "size_t message_bytes = length_ - tag_bytes; int is_zero_;"
        yield from words("ciphertext", "message", calls.decrypt)
        *first, last = calls.decrypt
        yield from self._body([*first, f"is_zero_ = !({last.rstrip(';')})"])
        is_accepted = "is_zero_" if calls.success == "zero" else "!is_zero_"
        yield f"*made_ = message_bytes; return ({is_accepted}) - 1; }}"

    def _xof(self, calls: XofCalls) -> Iterator[str]:
        inputs = ["message", *["customisation"] * _is_customised(calls)]
        given = "".join(f", {_IN}{name}_, {_LENGTH}{name}_length_" for name in inputs)
        yield f"int {_entry('crypto_' + self._interface)}({_OUT}output, {_LENGTH}wanted_{given}) {{"
        yield "size_t output_bytes = wanted_;"
        for name in inputs:
            yield f"{_OUT}{name} = ({_OUT}){name}_; size_t {name}_bytes = {name}_length_;"
        yield from self._body(calls.hash)
        yield "return 0; }"

    def _mac(self, calls: MacCalls) -> Iterator[str]:
        """The context keeps a pointer to the key too, for calls that take it again."""
        yield f"struct context_ {{ {'struct state_ held_;' * self._sets_up_apart} {_OUT}key_; }};"
        yield f"char {CONTEXT_PROBE}[sizeof(struct context_)] = {{0}};"
        yield from self._setup_function("struct context_", "context_->key_ = key;")
        yield f"void {_entry('crypto_mac')}(struct context_ *context_, {_OUT}tag, {_IN}in_,"
        yield f"size_t message_bytes, {_IN}nonce_) {{"
        yield f"{_OUT}message = ({_OUT})in_, *nonce = ({_OUT})nonce_;"
        yield f"{_OUT}key = context_->key_;"
        yield "struct state_ *state_ = &context_->held_;" * self._sets_up_apart
        yield from self._body(calls.mac, has_state=self._sets_up_apart)
        yield "}"
