"""Prints a book's text: its chunks in parallel, telling each chunk its first page."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future
from dataclasses import dataclass, field, replace
from functools import partial

from aidcard.diagnostics import Problem
from aidcard.document.book import BookDocument
from aidcard.document.book.passages import Passage
from aidcard.document.inline import plain
from aidcard.layout.book.chunk_pages import PageStart, Pagination
from aidcard.layout.book.chunks import chunks_of, weight_of
from aidcard.layout.book.format import BookFormat
from aidcard.pdf.book.chunk import ChunkContext, PrintedChunk, paginate_passages, print_chunk
from aidcard.pdf.book.retyping import PagedText
from aidcard.pdf.weasy import PdfFragment, WeasyBackend
from aidcard.runtime.progress import Progress
from aidcard.runtime.workers import RunInParent, WorkerPool
from aidcard.text.fonts import Fonts

# As shares of the page's height. The contents go on the cover if the picture keeps its minimum.
_MIN_PICTURE_HEIGHT, _MAX_TITLE_HEIGHT = 0.3, 0.25


@dataclass(frozen=True)
class PrintedText:
    fragments: list[PdfFragment]
    problems: list[Problem]
    # The number of its last page, and the share of that page which is empty.
    pages: int
    unused: float
    anchor_pages: dict[str, int]
    rules: PagedText


@dataclass
class ChunkScheduler:
    book: BookDocument
    format: BookFormat
    backend: WeasyBackend
    pool: WorkerPool
    write: bool
    progress: Progress | None
    # The page of each anchor, if an earlier run in this format has found them.
    known_pages: dict[str, int]
    # Gets the pages of each chunk that was not in the cache, as soon as they are printed.
    on_printed: Callable[[PdfFragment], None] | None = None
    _anchor_pages: dict[str, int] = field(default_factory=dict)
    _chunks: list[Future[PrintedChunk]] = field(default_factory=list)
    _work_done: int = 0
    # An edit has moved the previous chunk's pages, so the next chunk is probably not cached.
    _pages_moved: bool = False

    def run(self) -> PrintedText:
        """Print the rules, and then the index and the contents, which need the rules' pages."""
        book = self.book
        listed = (line.passage for line in (*book.contents, *book.index))
        self._total_work = sum(map(weight_of, (*book.cover, *book.passages, *listed)))
        start = self.pool.submit(self._plan_cover) if book.cover else _start_at(1)
        first = _start_at(1 + book.covers.is_first_page)
        # With a budget, the rules start right under the contents, and not on the next page.
        # So they do under the text that a front cover leaves alone on the second page.
        may_run_on = book.pages if book.contents else book.covers.is_first_page
        runs_on = may_run_on and start.result().page > 2
        front = self._front_matter(self.known_pages) if runs_on else []
        end = self._submit(passages := [*front, *book.passages], first if front else start).result()
        rule_chunks = self._chunks[:]
        if index := [line.on(self._anchor_pages) for line in book.index]:
            end = self._submit(index, _start_at(end.page), extra_columns=1).result()
        last_chunks = self._chunks[-1:]
        if front:
            agrees = not self.known_pages or front == self._front_matter(self._anchor_pages)
        elif book.cover:
            after = self._submit(self._front_matter(self._anchor_pages), first).result()
            agrees = after.page == start.result().page
        problems = [problem for chunk in self._chunks for problem in chunk.result().problems]
        if book.cover and not agrees:
            message = "the contents do not match the number of pages that were reserved for them"
            hint = "set `contents: false`, or simplify the game's own styles for the contents"
            problems.append(Problem("overflow", self.format.at, message, hint))
        fragments = [fragment for c in self._chunks if (fragment := c.result().fragment)]
        ends = (chunk.result().pagination for chunk in last_chunks)
        unused = sum(min(last.spare / (last.spare + last.used), 0.99) for last in ends)
        starts = {s.page: s for chunk in rule_chunks for s in chunk.result().pagination.starts}
        rules = PagedText(self.format, passages, list(starts.values()))
        return PrintedText(fragments, problems, end.page - 1, unused, self._anchor_pages, rules)

    def _front_matter(self, anchor_pages: dict[str, int]) -> list[Passage]:
        contents = [line.on(anchor_pages) for line in self.book.contents]
        if contents:
            contents[0] = replace(contents[0], opens=self._contents_break)
        return [*self._cover, *contents]

    def _measure(self, passages: Sequence[Passage]) -> Pagination:
        inputs = self.format, dict(enumerate(passages))
        measure = partial(self.pool.call, paginate_passages, self.backend, *inputs)
        cache = self.backend.cache
        return cache.get_or_create(
            cache.key("trial", self.backend.key, inputs), Pagination, measure
        )

    def _plan_cover(self) -> PageStart:
        """Choose the height of the cover's picture, and return where the rules will start."""
        lines = list(_simplified_contents(self.book, self.format, self.backend.fonts))
        if self.book.covers.is_first_page:
            self._cover, self._contents_break = self.book.cover, ""
            return PageStart(1 + self._measure([*self._cover, *lines]).next_start.page)
        title, picture, blurb = self.book.cover
        cover, contents = self._measure(self.book.cover), self._measure(lines)
        height = cover.spare + cover.used
        gap = 3 * self.format.size if contents.used else 0
        left_over = cover.spare - contents.used - gap - 1
        needed = height * _MIN_PICTURE_HEIGHT if picture.image else 0
        one_page = (
            cover.next_start.page == 2 and contents.next_start.page <= 2 and left_over >= needed
        )
        spare = max(left_over if one_page else cover.spare - 1, 0)
        if picture.image:
            picture = replace(picture, height=max(spare, 1))
        else:
            max_height = height * _MAX_TITLE_HEIGHT * (1 if one_page else 2)
            title = replace(title, height=min(spare, max_height))
        self._cover, self._contents_break = (title, picture, blurb), "" if one_page else "page"
        return PageStart(2 if one_page else cover.next_start.page + contents.next_start.page - 1)

    def _submit(
        self,
        passages: Sequence[Passage],
        start: Future[PageStart],
        extra_columns: int = 0,
    ) -> Future[PageStart]:
        """Start printing `passages` on the page `start`.

        Return a future for the page after them.
        """
        columns = self.format.columns + extra_columns
        for chunk in chunks_of(passages):
            end: Future[PageStart] = Future()
            job = partial(self._print_chunk, passages, chunk, columns, start, end)
            self._chunks.append(future := self.pool.submit(job))
            future.add_done_callback(partial(_forward_error, end))
            start = end
        return start

    def _print_chunk(
        self,
        passages: Sequence[Passage],
        chunk: range,
        columns: int,
        start: Future[PageStart],
        end: Future[PageStart],
    ) -> PrintedChunk:
        """Print a chunk, or take it from the cache.

        The cache key includes where the chunk starts, which is known only after the previous
        chunk is paginated. A chunk whose content is new is laid out without waiting for that.
        """
        cache, is_last = self.backend.cache, chunk.stop == len(passages)
        inputs = replace(self.format, columns=columns), {n: passages[n] for n in chunk}
        content_key = cache.key("chunk", self.backend.key, inputs, self.write)

        def wait_for_start() -> ChunkContext:
            page_start = start.result()
            needed = {*(n for n, _ in page_start.waiting), *range(page_start.key[0], chunk.start)}
            return ChunkContext(page_start, {n: passages[n] for n in sorted(needed)}, is_last)

        def report_end(paginated: Pagination) -> None:
            self._anchor_pages.update(paginated.anchor_pages)
            end.set_result(paginated.next_start)

        result = None
        if cache.get(content_key, bool) and (start.done() or not self._pages_moved):
            result = cache.get(cache.key(content_key, wait_for_start()), PrintedChunk)
            self._pages_moved = not result
        if result:
            report_end(result.pagination)
        else:
            callbacks = RunInParent(wait_for_start), RunInParent(report_end)
            result = self.pool.call(print_chunk, self.backend, *inputs, self.write, *callbacks)
            key = cache.key(content_key, wait_for_start())
            if cache.get(key, PrintedChunk):
                self._pages_moved = False
            if cache.lasts(result.problems):
                cache.put(key, result)
                cache.put(content_key, True)
            if self.on_printed and result.fragment:
                self.on_printed(result.fragment)
        if result.fragment:
            result.fragment.share_streams(p.data for n in chunk for p in passages[n].pictures)
        self._work_done += sum(weight_of(passages[n]) for n in chunk)
        if self.progress:
            self.progress(min(self._work_done, self._total_work), self._total_work)
        return result


def _forward_error(end: Future[PageStart], chunk: Future[PrintedChunk]) -> None:
    if (error := chunk.exception()) and not end.done():
        end.set_exception(error)


def _simplified_contents(
    book: BookDocument, page_format: BookFormat, fonts: Fonts
) -> Iterator[Passage]:
    """Yield the lines of the table of contents, simplified so that they are quick to measure.

    Lines that are too short to wrap are replaced by the first such line of the same kind.
    """
    column_em = page_format.column / page_format.size
    samples: dict[tuple[int, bool], Passage] = {}
    for line in (entry.on({}) for entry in book.contents):
        is_plain = all(run.text.isascii() and not (run.image or run.role) for run in line.title)
        width = line.width + fonts.width(plain(line.title), bold=True) + 2.2
        cannot_wrap = line.folio and is_plain and width < 0.8 * column_em
        yield samples.setdefault((line.depth, line.keeps), line) if cannot_wrap else line


def _start_at(page: int) -> Future[PageStart]:
    start: Future[PageStart] = Future()
    start.set_result(PageStart(page))
    return start
