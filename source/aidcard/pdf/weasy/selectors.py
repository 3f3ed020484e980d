"""Find the CSS rules that match an element, once for all elements with the same ancestors."""

import re
from collections.abc import Iterator
from functools import cached_property, lru_cache
from math import inf
from typing import Any, NamedTuple
from xml.etree.ElementTree import Element

from cssselect2 import parser
from cssselect2.compiler import CompiledSelector

# These find, in the `repr` of a selector, what depends on an element's siblings or children, and
# the attributes whose presence or value it tests.
_POSITIONAL = re.compile(r"[+~]|:(?!(?:is|not|where)\(|(?:link|any-link|visited|root|lang)\b)")
_ATTRIBUTE = re.compile(r"\[(?:\*\||\{[^}]*\})([\w-]+)(None)?")
_MAX_PLACES = 20_000


class Selector:
    """Stands in for cssselect2's `CompiledSelector`. Most are never tested, so never compiled."""

    # With these, cssselect2's `Matcher` keeps every selector in one list.
    id = class_name = local_name = namespace = None
    never_matches = requires_lang_attr = False

    def __init__(self, parsed: Any) -> None:
        self._parsed, self.text, self.test = parsed, repr(parsed.parsed_tree), self
        self.specificity, self.pseudo_element = parsed.specificity, parsed.pseudo_element
        self.is_positional = bool(_POSITIONAL.search(self.text))
        self.own_names = frozenset(_names(getattr(parsed.parsed_tree, "right", parsed.parsed_tree)))
        self.path_names = frozenset(_path_names(parsed.parsed_tree))
        if ":" in self.text:
            # This reports an unknown pseudo-class.
            self.never_matches = self._compiled.never_matches

    @cached_property
    def _compiled(self) -> Any:
        return CompiledSelector(self._parsed)

    def __call__(self, wrapper: Any) -> bool:
        return bool(self._compiled.test(wrapper))


def compile_selector_list(text: Any) -> list[Selector]:
    return list(map(Selector, parser.parse(text)))


def _names(compound: Any) -> Iterator[str]:
    for simple in compound.simple_selectors:
        if isinstance(simple, parser.ClassSelector):
            yield f".{simple.class_name}"
        elif isinstance(simple, parser.LocalNameSelector):
            yield simple.lower_local_name
        elif isinstance(simple, parser.AttributeSelector) and simple.namespace == "":
            yield f"[{simple.lower_name}"


def _path_names(tree: Any) -> Iterator[str]:
    """Yield the tags, classes and attributes that an element or its ancestors must have."""
    combinator = " "
    while True:
        if combinator in " >":
            yield from _names(getattr(tree, "right", tree))
        if not isinstance(tree, parser.CombinedSelector):
            return
        tree, combinator = tree.left, tree.combinator


class Rule(NamedTuple):
    selector: Selector
    origin: str
    layer: float
    declarations: list[tuple[str, Any, bool]]


class Place(NamedTuple):
    """Stands for all the elements whose own and whose ancestors' tags and attributes are equal."""

    names: frozenset[str]
    # Indexes of the rules that match them all, and of those that depend on an element's position.
    certain: tuple[int, ...]
    positional: tuple[int, ...]
    children: "dict[object, Place]"


class Rules:
    """The rules of some style sheets. Among equally specific rules, a later one wins."""

    def __init__(self, sheets: tuple[tuple[Any, str], ...]) -> None:
        self.all = [
            Rule(selector, origin, inf if layer is None else sheet.layers.index(layer), values)
            for sheet, origin in sheets
            for selector, _, _, _, (values, layer) in sheet.matcher.other_selectors
        ]
        # Each rule is listed under one of the names that an element needs to match it.
        self._by_name: dict[str, list[int]] = {}
        for n, rule in enumerate(self.all):
            self._by_name.setdefault(min(rule.selector.own_names, default=""), []).append(n)
        texts = " ".join(rule.selector.text for rule in self.all)
        tests = [(name.lower(), not bare) for name, bare in _ATTRIBUTE.findall(texts)]
        self._valued = {"class", "lang", *(name for name, valued in tests if valued)}
        self._valued |= {"id"} if "#" in texts else set()
        self._root, self._count = Place(frozenset(), (), (), {}), 0

    def root(self) -> Place:
        """Return the place of a document, which is the parent of its root element."""
        if self._count > _MAX_PLACES:
            self._root, self._count = self._root._replace(children={}), 0
        return self._root

    def match(self, wrapper: Any, parent: Place) -> tuple[Place, tuple[int, ...]]:
        """Return the place of a cssselect2 element, and the indexes of the rules that match it."""
        element: Element = wrapper.etree_element
        valued = self._valued
        key = element.tag, *[i if i[0].lower() in valued else i[0] for i in element.items()]
        if not (place := parent.children.get(key)):
            place = parent.children[key] = self._new_place(wrapper, parent)
        if not place.positional:
            return place, place.certain
        return place, (*place.certain, *[n for n in place.positional if self.all[n][0](wrapper)])

    def _new_place(self, wrapper: Any, parent: Place) -> Place:
        self._count += 1
        own = {wrapper.local_name.lower(), *(f".{name}" for name in wrapper.classes)}
        own |= {f"[{name.lower()}" for name in wrapper.etree_element.attrib}
        names, certain, positional = parent.names | own, [], []
        for n in sorted(n for name in ("", *own) for n in self._by_name.get(name, ())):
            selector = self.all[n].selector
            if selector.own_names <= own and selector.path_names <= names:
                if selector.is_positional:
                    positional.append(n)
                elif selector(wrapper):
                    certain.append(n)
        return Place(names, tuple(certain), tuple(positional), {})


rules_of = lru_cache(4)(Rules)
