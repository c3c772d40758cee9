"""An option of a module, declared once with its documentation.

An option gets its name from the class attribute that holds it. Code refers to it by that attribute and never by a
string, so mypy finds a misspelt one.
"""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass
from enum import Enum, auto
from typing import Any, ClassVar

from .._cloud.errors import Failure
from .spellings import Spelling, respell

Params = dict[str, Any]  # a task's arguments or its result, by name
Values = dict["Option", Any]

# In a dry run's arguments: the options that were taken out, because a planned value stands where no text may.
UNKNOWN_OPTIONS = "_unknown_options"
_LOOKS_SECRET = re.compile("pass|secret|token|key")  # Ansible asks for a decision on such a name


def is_blank(typed: Any) -> bool:
    """What an unset variable leaves in a text or list option. Ansible makes `[""]` of `""` for a list."""
    if isinstance(typed, list):
        return len(typed) == 1 and is_blank(typed[0])
    return isinstance(typed, str) and not typed.strip()


class Empty(Enum):
    """What an option makes of `""` or blank text, which an unset variable leaves. `[]` and `{}` are deliberate."""

    CLEARS = auto()  # only where that can neither open nor cut off anything, as with a description
    OMITTED = auto()  # as where the server always fills in a value
    REFUSED_IF_SET = auto()  # it passes while the object has no value. The word `none`, or `[]`, clears one.
    REFUSED = auto()  # always fails, even for a new object: `security_groups: ""` must not give a server "default"


@dataclass(eq=False, repr=False)
class Option:
    TYPE: ClassVar[Params] = {"type": "str"}  # as the argument spec says it
    doc: str  # `make generate` adds the sentences that follow from the option's other settings
    _keywords: KW_ONLY
    name: str = ""
    aliases: Sequence[str] = ()
    secret: bool = False  # appears in no output, diff, plan or log
    may_hold_secrets: bool = False  # in some of its parts, which its `show` masks. It is never repeated as typed.
    replaces_common_option: bool = False  # it has the name of an option that all modules have, such as `project`
    on_empty: Empty | None = None  # if not the one that follows from its other settings
    instead_of_empty: str = ""  # advice for a task whose empty value is refused
    null_is_empty: bool = False  # null counts as "": `approved:` without a value must fail, and not skip the approval

    def __set_name__(self, owner: type, name: str) -> None:
        if self.name not in ("", name):
            raise TypeError(f"{owner.__name__}.{name} is already the option {self.name}")
        self.name = name

    def __repr__(self) -> str:
        return f"<option {self.name}>"

    def spec(self) -> Params:
        """This option's entry in the argument spec."""
        return {
            **self.type_spec(),
            **({"aliases": list(self.aliases)} if self.aliases else {}),
            **({"no_log": self.secret} if self.secret or _LOOKS_SECRET.search(self.name) else {}),
        }

    def type_spec(self) -> Params:
        return dict(self.TYPE)

    def companions(self) -> Sequence[Option]:
        """Further options that come with this one."""
        return ()

    def meaning_of_empty(self, params: Params) -> Empty:
        """Among these arguments. Without any, it is what the reference says of the option."""
        return self.on_empty or Empty.REFUSED

    def is_given(self, params: Params) -> bool:
        typed = params.get(self.name)
        return typed is not None and not (is_blank(typed) and self.meaning_of_empty(params) is Empty.OMITTED)

    def take(self, params: Params) -> Any:
        """The value in canonical form, from arguments in which the option is given."""
        typed = params[self.name]
        if not is_blank(typed):
            return self.parse(typed)
        if self.meaning_of_empty(params) is Empty.REFUSED:
            advice = self.instead_of_empty or "Give it a value, or omit it."
            raise Failure(f"The option {self.name} is empty. {advice}")
        return self.nothing()

    def parse(self, typed: Any) -> Any:
        """It never gets an empty value."""
        return typed

    def nothing(self) -> Any:
        """The canonical form of no value."""
        return None


@dataclass(eq=False, repr=False, kw_only=True)
class Control(Option):
    """An option that steers the task, and is no property of the object."""

    type: str = "bool"  # a list is one of texts
    default: Any = None  # for a boolean, False
    spelling: Spelling | None = None
    choices: Sequence[str] = ()
    required: bool = False

    def __post_init__(self) -> None:
        if self.type == "bool" and self.default is None:
            self.default = False

    def type_spec(self) -> Params:
        elements = "str" if self.type == "list" else None
        settings = {"elements": elements, "choices": list(self.choices), "required": self.required}
        default = {} if self.default is None else {"default": self.default}
        return {"type": self.type, **default, **{key: value for key, value in settings.items() if value}}

    def is_given(self, params: Params) -> bool:
        return self.default is not None or super().is_given(params)

    def take(self, params: Params) -> Any:
        typed = params.get(self.name)
        if typed is None or (self.default is not None and is_blank(typed)):
            return self.default
        return super().take(params)

    def parse(self, typed: Any) -> Any:
        return respell(self.name, self.spelling, typed)


@dataclass(eq=False, repr=False, kw_only=True)
class ProjectChoice(Control):
    """A module's own option for the project to act in, which works like the common option `project`."""

    domain: Option  # narrows the search for it
    type: str = "str"


ID = Control("The id, which finds the object directly.", name="id", type="str")
RENAMED_FROM = Control(
    "Its former name. If no object has O(name), the one with this name is renamed. It is an error if both exist, "
    "unless another entry of a set lists the former name.",
    name="renamed_from",
    type="str",
    on_empty=Empty.OMITTED,
)
