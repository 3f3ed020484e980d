"""Makes every change to an author's YAML files, by address.

An edit changes as few bytes as it can, so comments, quotes, line ends and the encoding all stay.
No patch is trusted: the game is loaded again from the new bytes, and the edit is refused unless
its tree differs from the old one in exactly the way that was asked for.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from pathlib import Path

from aidcard.diagnostics import GameError, Span
from aidcard.editing import values
from aidcard.editing.alignment import align
from aidcard.editing.edits import Edit, EditError, Insert, Move, Remove, Set
from aidcard.editing.overriding import Overrider, typed_tree
from aidcard.editing.plan import Plan
from aidcard.editing.yaml_text import OverlapError, Patch, YamlText
from aidcard.loader import load_tree
from aidcard.loader.source_tree import Kind, SourceTree, TreeNode
from aidcard.syntax import files

__all__ = ["Edit", "EditError", "EditableGame", "Insert", "Move", "Remove", "Set"]

_BY_HAND = "make this change in a text editor"
_OVERRIDE_MISTAKES = "override-gone", "unknown-key", "duplicate-key"


class EditableGame:
    """One version of a game's files, in memory. Editing returns the next version.

    `unsaved` has bytes to read in place of some files. Raise `GameError` if the files are not
    valid YAML. Other mistakes do not prevent editing.
    """

    def __init__(
        self,
        name: str,
        path: Path,
        root: Path | None = None,
        unsaved: Mapping[Path, bytes] | None = None,
    ) -> None:
        self._location = name, path, root
        self.loaded, self.tree, yaml_files, self.merged = load_tree(name, path, root, unsaved or {})
        if not self.loaded.game or any(f.code == "syntax" for f in self.loaded.findings):
            raise GameError(self.loaded.findings)
        self._files = {file.root.span.source: file for file in yaml_files}
        self.contents = {file.path: file.data for file in yaml_files}
        self._texts: dict[Path, YamlText] = {}

    def edited(self, *edits: Edit, copies_from: "EditableGame | None" = None) -> "EditableGame":
        """Return the game with all the edits made, or raise `EditError`.

        All addresses refer to the game as it is before the edits. If the edits copy nodes from
        another game, pass that game as `copies_from`.
        """
        if not self.merged:
            return self._edited(edits, copies_from)
        overrider = self._overrider()
        if wholes := overrider.wholes(edits):
            return self._retyped(overrider.copying(wholes)).edited(*edits, copies_from=copies_from)
        own = [edit for edit in edits if overrider.is_own(edit)]
        game = self._edited(own, copies_from) if own else self
        others = [edit for edit in edits if edit not in own]
        return game._retyped(game._overrider().overriding(others)) if others else game

    def reverted(self, span: Span) -> "EditableGame":
        """Return the game without the override that is typed at a place."""
        return self._retyped(self._overrider().reverting(span), may_break=True)

    @cached_property
    def _typed(self) -> SourceTree:
        return typed_tree(
            f for f in self._files.values() if not self.loaded.is_inherited(f.root.span)
        )

    def _overrider(self) -> Overrider:
        assert self.merged
        return Overrider(self.loaded, self.tree, self.merged, self._typed)

    def _retyped(self, edits: Sequence[Edit], may_break: bool = False) -> "EditableGame":
        """Edit the game's own files as they are typed. That must not make a new mistake in them."""
        plan = Plan(self._typed, edits)
        result = self._with(plan.patches(self._text_of))
        tops = (
            (node, result._typed.nodes[at])
            for at, node in self._typed.nodes.items()
            if not node.parent
        )
        if plan.short_forms or any(any(plan.differences(*pair)) for pair in tops):
            raise EditError("the override would not read as intended", _BY_HAND)
        known = {(finding.code, finding.message) for finding in self.loaded.findings}
        for finding in () if may_break else result.loaded.findings:
            if finding.code in _OVERRIDE_MISTAKES and (finding.code, finding.message) not in known:
                raise EditError(f"this cannot be an override: {finding.message}", _BY_HAND)
        return result

    def _edited(self, edits: Sequence[Edit], copies_from: "EditableGame | None") -> "EditableGame":
        game = self
        while (short_forms := (plan := Plan(game.tree, edits)).short_forms) or plan.missing:
            if plan.missing:
                game = game.edited(*plan.missing.values())
                continue
            outermost = (node for node in short_forms if short_forms.isdisjoint(node.ancestors()))
            game = game._reformatted(
                (game._text_of(node), patch)
                for node in outermost
                for patch in values.spell_out(game._text_of(node), node)
            )

        def text_of(node: TreeNode) -> YamlText:
            owners = (other for other in (game, self, copies_from) if other and other._has(node))
            return next(owners)._text_of(node)

        result = game._patched(plan.patches(text_of), plan)
        only_moves = all(isinstance(edit, Move) for edit in edits)
        if only_moves and result._count_comment_signs() < game._count_comment_signs():
            hint = "remove the comment first, or " + _BY_HAND
            raise EditError("a comment would be lost, since the new place is in brackets", hint)
        return result

    def aligned(self) -> "tuple[EditableGame, list[Span], list[Span]]":
        """Line up the bars of every grid.

        Return the new game, the spans of the grids that changed, and the spans of those that were
        left alone because aligning would change their content.
        """
        own = (node for node in self.tree.nodes.values() if not self.loaded.is_inherited(node.span))
        grids = {node.span: node for node in own if node.kind is Kind.GRID}
        patches = {
            span: [(self._text_of(grid), patch) for patch in align(self._text_of(grid), grid)]
            for span, grid in grids.items()
        }
        game, done, left = self, list[Span](), []
        groups = [[span for span in grids if patches[span]]]
        while groups:
            group = groups.pop()
            try:
                if group:
                    game = self._reformatted(patch for s in done + group for patch in patches[s])
                    done += group
            except EditError as error:
                if error.code == "too-large":
                    raise
                half = len(group) // 2
                groups += [group[half:], group[:half]] if half else []
                left += [] if half else group
        return game, done, left

    def _reformatted(self, patches: Iterable[tuple[YamlText, Patch]]) -> "EditableGame":
        """Return the game with patches that must not change its tree, or raise `EditError`."""
        return self._patched(patches, Plan(self.tree))

    def changes_since(self, old: "EditableGame") -> dict[Path, tuple[bytes, bytes]]:
        """Return the old and the new bytes of each file that differs."""
        return {
            path: (data, self.contents[path])
            for path, data in sorted(old.contents.items())
            if self.contents.get(path, data) != data
        }

    def _text_of(self, node: TreeNode) -> YamlText:
        file = self._files[node.span.source]
        if file.path not in self._texts:
            self._texts[file.path] = YamlText(file)
        return self._texts[file.path]

    def _has(self, node: TreeNode) -> bool:
        return node.span.source in self._files

    def _count_comment_signs(self) -> int:
        return sum(line.count("#") for source in self._files for line in source.lines)

    def _patched(self, patches: Iterable[tuple[YamlText, Patch]], plan: Plan) -> "EditableGame":
        result = self._with(patches)
        if wrong := list(plan.differences(self.tree.nodes[""], result.tree.nodes[""])):
            message = f"`{wrong[0] or 'the game'}` would not read as intended after this change"
            raise EditError(message, f"check the names of the keys, or {_BY_HAND}", wrong)
        return result

    def _with(self, patches: Iterable[tuple[YamlText, Patch]]) -> "EditableGame":
        by_file: dict[YamlText, list[Patch]] = defaultdict(list)
        for yaml, patch in patches:
            by_file[yaml].append(patch)
        contents = dict(self.contents)
        for yaml, file_patches in by_file.items():
            if self.loaded.is_inherited(yaml.file.root.span):
                raise base_is_read_only(yaml.file.path)
            contents[yaml.file.path] = _new_bytes(yaml, file_patches)
        try:
            return EditableGame(*self._location, contents)
        except GameError as error:
            reason = error.findings[0]
            message = f"the game would not load after this change: {reason.message}"
            hint = reason.hint if reason.code == "too-large" else _BY_HAND
            raise EditError(message, hint) from error


def base_is_read_only(path: Path) -> EditError:
    message = f"`{path.name}` belongs to the game that this one extends"
    return EditError(message, "open that game to change it")


def _new_bytes(yaml: YamlText, patches: list[Patch]) -> bytes:
    name = yaml.file.path.name
    try:
        data = yaml.patched(patches)
    except OverlapError as error:
        raise EditError("two edits change the same text", "make them one at a time") from error
    except UnicodeEncodeError as error:
        encoding = files.encoding_name(yaml.file.encoding)
        message = f"`{name}` is in {encoding}, which has no `{error.object[error.start]}`"
        raise EditError(message, "save it as UTF-8 first") from error
    if len(data) > files.LARGEST_YAML:
        hint = "move some of it to another file, and name that under `include`"
        raise EditError(f"`{name}` would become too large to read", hint, code="too-large")
    return data
