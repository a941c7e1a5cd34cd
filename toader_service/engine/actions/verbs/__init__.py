"""What each verb does, and its declaration. Verbs act on properties, so they work on anything.

A function under `@verb` in any module here is a verb of that name, less any closing underscore.
`cast`, `grapple` and `rest` belong to the rule system. Those here serve one that lacks them.
"""

from importlib import import_module
from pkgutil import iter_modules

from toader_service.engine.declaration import Declaration

VERBS: dict[str, Declaration] = {
    name.removesuffix("_"): value
    for family in iter_modules(__path__, f"{__name__}.")
    for name, value in vars(import_module(family.name)).items()
    if isinstance(value, Declaration)
}
