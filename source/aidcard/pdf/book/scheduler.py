"""Makes a book's PDF: prints its chunks in parallel, and tells each chunk its first page."""

from collections.abc import Iterator, Sequence
from concurrent.futures import Future
from dataclasses import dataclass, field, replace
from functools import partial

from aidcard.diagnostics import Problem
from aidcard.document.book import BookDocument
from aidcard.document.book.passages import Passage
from aidcard.document.inline import plain
from aidcard.layout.book.chunk_pages import PageStart, Pagination
from aidcard.layout.book.chunks import chunks_of, weight_of
from aidcard.layout.book.format import BookFormat, book_format, indented
from aidcard.pdf.book.chunk import ChunkContext, PrintedChunk, paginate_passages, print_chunk
from aidcard.pdf.merge import Bookmark, MergedPdf, merge, sources_of
from aidcard.pdf.weasy import WeasyBackend
from aidcard.runtime.progress import Progress
from aidcard.runtime.workers import RunInParent, WorkerPool
from aidcard.text.fonts import Fonts

# As shares of the page's height. The contents go on the cover if the picture keeps its minimum.
_MIN_PICTURE_HEIGHT, _MAX_TITLE_HEIGHT = 0.3, 0.25


def print_book(
    book: BookDocument,
    backend: WeasyBackend,
    pool: WorkerPool,
    write: bool,
    progress: Progress | None = None,
) -> MergedPdf:
    page_format = book_format(book)
    if len(list(chunks_of(book.passages))) <= 1:
        pool, progress = WorkerPool(1), None
    book = replace(book, contents=indented(book.contents, backend.fonts))
    scheduler = _ChunkScheduler(book, page_format, backend, pool, write, progress)
    chunks = scheduler.run()
    fragments = [chunk.fragment for chunk in chunks if chunk.fragment]
    bookmarks = _bookmarks([*book.passages, *(line.passage for line in book.index[:1])])
    data = merge(fragments, book.frame, bookmarks) if write else b""
    page_count = sum(len(fragment.pages) for fragment in fragments)
    unique = {*scheduler.problems, *(problem for chunk in chunks for problem in chunk.problems)}
    problems = sorted(unique, key=lambda problem: (problem.at, problem.message))
    return MergedPdf(
        data, (page_format.size,) * page_count, tuple(problems), sources=sources_of(fragments)
    )


@dataclass
class _ChunkScheduler:
    book: BookDocument
    format: BookFormat
    backend: WeasyBackend
    pool: WorkerPool
    write: bool
    progress: Progress | None
    problems: list[Problem] = field(default_factory=list)
    _anchor_pages: dict[str, int] = field(default_factory=dict)
    _chunks: list[Future[PrintedChunk]] = field(default_factory=list)
    _work_done: int = 0
    # An edit has moved the previous chunk's pages, so the next chunk is probably not cached.
    _pages_moved: bool = False

    def run(self) -> list[PrintedChunk]:
        """Print the rules, and then the index and the contents, which need the rules' pages."""
        book = self.book
        listed = (line.passage for line in (*book.contents, *book.index))
        self._total_work = sum(map(weight_of, (*book.cover, *book.passages, *listed)))
        start = self.pool.submit(self._plan_cover) if book.cover else _start_at(1)
        end = self._submit(book.passages, start, ends_book=not book.index).result()
        if index := [line.on(self._anchor_pages) for line in book.index]:
            self._submit(index, _start_at(end.page), ends_book=True, extra_columns=1).result()
        if book.cover:
            self._print_front_matter(start.result().page)
        return [chunk.result() for chunk in self._chunks]

    def _print_front_matter(self, first_rules_page: int) -> None:
        contents = [line.on(self._anchor_pages) for line in self.book.contents]
        if contents:
            contents[0] = replace(contents[0], opens=self._contents_break)
        end = self._submit([*self._cover, *contents], _start_at(1), ends_book=False).result()
        if end.page != first_rules_page:
            message = "the contents do not match the number of pages that were reserved for them"
            hint = "set `contents: false`, or simplify the game's own styles for the contents"
            self.problems.append(Problem("overflow", self.format.at, message, hint))

    def _measure(self, passages: Sequence[Passage]) -> Pagination:
        inputs = self.format, dict(enumerate(passages))
        measure = partial(self.pool.call, paginate_passages, self.backend, *inputs)
        cache = self.backend.cache
        return cache.get_or_create(
            cache.key("trial", self.backend.key, inputs), Pagination, measure
        )

    def _plan_cover(self) -> PageStart:
        """Choose the height of the cover's picture, and return where the rules will start."""
        title, picture, blurb = self.book.cover
        cover = self._measure(self.book.cover)
        contents = self._measure(
            list(_simplified_contents(self.book, self.format, self.backend.fonts))
        )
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
        ends_book: bool,
        extra_columns: int = 0,
    ) -> Future[PageStart]:
        """Start printing `passages` on the page `start`.

        Return a future for the page after them.
        """
        columns = self.format.columns + extra_columns
        for chunk in chunks_of(passages):
            end: Future[PageStart] = Future()
            job = partial(self._print_chunk, passages, chunk, columns, ends_book, start, end)
            self._chunks.append(future := self.pool.submit(job))
            future.add_done_callback(partial(_forward_error, end))
            start = end
        return start

    def _print_chunk(
        self,
        passages: Sequence[Passage],
        chunk: range,
        columns: int,
        ends_book: bool,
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
            add_blank_pages = is_last and ends_book and self.backend.templates.bleed > 0
            return ChunkContext(
                page_start, {n: passages[n] for n in sorted(needed)}, is_last, add_blank_pages
            )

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


def _bookmarks(passages: list[Passage]) -> list[Bookmark]:
    bookmarks = []
    for heading in (passage for passage in passages if passage.kind in ("chapter", "section")):
        title = plain(run for run in heading.title if run.role != "mark")
        label = f"{heading.number} {title}".strip()
        bookmarks.append((min(heading.depth, 1), label, heading.anchors[0]))
    return bookmarks
