import mmap
import os

from marchland._shared_file import ask_for_huge_pages, open_shared_file, overlay

PAGE = mmap.PAGESIZE


def test_whole_pages_show_the_other_file_whatever_their_size() -> None:
    common, own = open_shared_file(), open_shared_file()
    os.pwrite(common, b"c" * 5 * PAGE, 0)
    memory = mmap.mmap(common, 0)
    assert overlay(memory, own, 1, PAGE + 1) == (1, 1)
    assert overlay(memory, own, 1, 3 * PAGE + 1) == (PAGE, 3 * PAGE)
    ask_for_huge_pages(own, PAGE, 3 * PAGE)
    os.pwrite(own, b"o" * 5 * PAGE, 0)
    assert memory[::PAGE] == b"coocc"
    for file in (common, own):
        os.close(file)
