from brink.document.model import Graph, Mark, Point, Series
from brink.document.text import as_text


def test_a_graph_in_the_terminal():
    points = [Point(0, 10), Point(4, -10)]
    series = Series("Lead", "usa", points, [Mark(points[1], "1", "The end", 4)])
    graph = Graph("Lead", {-10: "-10", 0: "0", 10: "+10"}, [series])
    _, top, *rows, bottom, _, ticks = as_text(graph, plain=True).splitlines()
    assert top.startswith("+10 |x")
    assert (bottom[:5], bottom[-2:], ticks.split()) == ("-10 |", "x1", list("01234"))
    starts = [row.index("x") for row in (top, *rows, bottom)]
    assert starts == sorted(set(starts))
    assert graph.stretches == [(0, 4)]
