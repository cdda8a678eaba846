"""The base of everything that is saved."""

from typing import Any, Self

from pydantic import BaseModel, ConfigDict


class Frozen(BaseModel):
    """A validated value that never changes. `but` gives a changed copy."""

    # Schemas are built on first use: building them all would double the time to start.
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False, defer_build=True)

    def but(self, **changes: Any) -> Self:
        """A copy that shares all that did not change. The new values are not validated."""
        values = self.__dict__ | changes
        if len(values) > len(self.__dict__):
            unknown = changes.keys() - self.__dict__.keys()
            raise TypeError(f"{type(self).__name__} has no field {', '.join(sorted(unknown))}")

        # This is what `model_copy` does, in a third of the time. A rehearsal makes thousands of copies a run.
        copy, put = object.__new__(type(self)), object.__setattr__
        put(copy, "__dict__", values)
        # The set is shared where it can be, since undo keeps every copy and the set is larger than the values.
        given = self.__pydantic_fields_set__
        put(copy, "__pydantic_fields_set__", given if given.issuperset(changes) else given.union(changes))
        put(copy, "__pydantic_extra__", self.__pydantic_extra__)
        put(copy, "__pydantic_private__", self.__pydantic_private__)
        return copy
