"""What a function, a class or an object means as a policy."""

import functools
import inspect
import sys
from collections.abc import Callable, Mapping
from types import ModuleType
from typing import Any

from marchland._errors import InputError
from marchland._policies.params import Params, is_settable
from marchland._setup import PolicySetup

Act = Callable[[Any, Any], Any]
Notes = Callable[[], Any]

_KINDS = "A policy is a function act(observations, masks), or has such a method"


def _takes(function: Any, count: int) -> bool:
    try:
        inspect.signature(function).bind(*[None] * count)
    except TypeError:
        return False
    except ValueError:
        pass  # Written in C, without a signature.
    return True


def _arguments(function: Any) -> list[inspect.Parameter]:
    try:
        return list(inspect.signature(function).parameters.values())
    except (TypeError, ValueError):
        return []


def _wants_setup(function: Any) -> bool:
    return any(each.name == "setup" and each.default is each.empty for each in _arguments(function)[2:])


def _is_factory(policy: Any) -> bool:
    """A class, or a function of the setup alone, which gives the policy for one episode."""
    inner = policy.func if isinstance(policy, functools.partial) else policy
    return isinstance(inner, type) or (
        inspect.isfunction(inner) and list(inspect.signature(policy).parameters) == ["setup"]
    )


def is_policy(policy: Any) -> bool:
    acts = [each for each in (getattr(policy, "act", None), policy) if callable(each)]
    return _is_factory(policy) or any(_takes(act, 2) or _wants_setup(act) for act in acts)


def _declared_params(*owners: object) -> Mapping[Any, Any]:
    return next((params for owner in owners if isinstance(params := getattr(owner, "params", None), Mapping)), {})


def _declared_text(name: str, *owners: object) -> str | None:
    return next((text for owner in owners if isinstance(text := getattr(owner, name, None), str)), None)


def _adapted(policy: Any) -> Any:
    if "mettagrid" not in sys.modules:
        return None
    from marchland._mettagrid import adapt, is_original_policy

    return adapt(policy) if is_original_policy(policy) else None


class Definition:
    """`module` is the file that it was found in, whose `params`, `reads_state`, `control` and the like count."""

    def __init__(self, policy: Any, module: ModuleType | None = None) -> None:
        if not is_policy(policy):
            raise InputError(f"{_KINDS}, unlike {policy!r:.60}.")
        self.roots = [policy, module]
        self._policy = policy
        self._module = module
        self._factory = _adapted(policy)
        inner = policy.func if isinstance(policy, functools.partial) else policy
        self.reads_state = any(getattr(owner, "reads_state", False) is True for owner in (inner, module))
        self.settings = {name: _declared_text(name, policy, inner, module) for name in ("control", "encoding")}
        if self._factory is None and not _is_factory(policy):
            self._read_function()
            return
        self.params = Params(_declared_params(inner, module))
        self.takes_params = self._factory is not None or self._is_given_setup()
        self._factory = self._factory or (policy if self.takes_params else lambda _: policy())

    def create(self, setup: PolicySetup) -> tuple[Act, Notes | None]:
        if self._factory is not None:
            instance = self._factory(setup)
            return self._act_of(instance), self._notes_of(instance)
        act = self._act_of(self._policy)
        keywords = {key: value for key, value in setup.params.items() if key in self._keywords}
        if self._takes_setup:
            keywords["setup"] = setup
        notes = self._notes_of(self._policy) or self._notes_of(self._module)
        return functools.partial(act, **keywords) if keywords else act, notes

    def _is_given_setup(self) -> bool:
        """In a file, an optional argument of another name is something else, such as a network's size."""
        if not _takes(self._policy, 0):
            return True
        if getattr(self._policy.__init__, "__module__", "").startswith("torch."):
            return False  # It seems to take anything, and takes nothing.
        is_other = any(each.default is not each.empty and each.name != "setup" for each in _arguments(self._policy)[:1])
        return _takes(self._policy, 1) and not (self._module and is_other)

    def _read_function(self) -> None:
        """A file's function gets its parameters as keywords, and any function gets the setup if it asks for it."""
        act = self._act_of(self._policy)
        self._takes_setup = _wants_setup(act)
        arguments = _arguments(act)[2:] if self._module else []
        self._keywords = {each.name: each.default for each in arguments if is_settable(each.default)}
        self.takes_params = self._takes_setup or bool(self._keywords)
        self.params = Params({**(_declared_params(self._module) if self._takes_setup else {}), **self._keywords})

    def _act_of(self, instance: Any) -> Act:
        """A file's object acts by its `act`. A caller's is called if that fits, as released programs expect."""
        act: Any = getattr(instance, "act", None)
        if callable(instance):
            # Torch's modules take anything, and pass it to `forward`. Their `act` may be an activation.
            call = getattr(instance, "forward", instance)
            can_act = callable(act) and not hasattr(act, "forward") and _takes(act, 2)
            is_network = call is not instance and can_act and _takes(call, 1) and not _takes(act, 1)
            act = act if can_act and (self._module or is_network or not _takes(call, 2)) else instance
        if not callable(act):
            raise InputError(f"{_KINDS}, unlike {instance!r:.60}.")
        return act  # type: ignore[no-any-return]

    @staticmethod
    def _notes_of(owner: object) -> Notes | None:
        notes = getattr(owner, "notes", None)
        return notes if callable(notes) else None
