"""Results are remembered between runs, and a damaged cache only means that they are worked out again."""

from generator.cache import Memo, cache_folder

JOBS = {"a": ("one",), "b": ("two",), "c": ("",)}


def remembered():
    memo = Memo("test")
    memo.prepare("Shouting", str.upper, JOBS)
    memo.keep("d", [4])
    memo.finish()
    return memo


def test_results_are_there_after_the_run_and_in_the_next():
    for memo in (remembered(), Memo("test")):
        assert memo.map("Whispering", str.lower, JOBS) == {"a": "ONE", "b": "TWO", "c": ""}
        assert memo.recall("d") == [4]


def test_a_run_keeps_only_what_it_used_or_made():
    remembered()
    memo = Memo("test")
    memo.prepare("Whispering", str.lower, {"a": ("one",)})
    memo.work_out("Naming", str.title, {"b": ("two",)})
    memo.finish()
    assert [*map(Memo("test").recall, "abcd")] == ["ONE", "Two", None, None]


def test_a_cache_that_was_cut_short_is_not_used():
    remembered()
    for file in cache_folder().glob("memo-*"):
        file.write_bytes(file.read_bytes()[:-1])
    assert Memo("test").recall("a") is None
