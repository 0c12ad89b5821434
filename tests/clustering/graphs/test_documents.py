import pandas as pd
import pytest

import sociograph as sg


def pairs(graph):
    return " ".join(f"{u}>{v}" for u, v, _ in graph.edges())


def test_edges_stay_within_sentences():
    for document in ("A b, c. C d!", "a b\nc\n\nc d", "a b\r\nc\r\n\r\nc d", [["a", "b", "c"], ["c", "d"]]):
        assert pairs(sg.document_graph(document)) == "a>b b>c c>d"


def test_words_of_plain_text():
    hindi = "\u0939\u093f\u0928\u094d\u0926\u0940"
    graph = sg.document_graph(f"Don\u2019t e-mail 1,000.5 (Cafe\u0301, caf\u00e9) {hindi}")
    assert set(graph) == {"don't", "e-mail", "1,000.5", "caf\u00e9", hindi}


def test_given_terms_are_kept_as_they_are():
    assert pairs(sg.document_graph(iter(["New York", "Oil"]))) == "New York>Oil"
    assert sg.document_graph([("run", "verb"), ("run", "noun")]).n_nodes == 2


def test_the_standard_model_types_edges_by_section():
    graph = sg.document_graph({"title": "a b", "body": ["a", "b", "c"]}, model="standard")
    assert {section: layer.nnz for section, layer in graph.layers.items()} == {"title": 1, "body": 2}
    assert sg.graph_distance(graph, sg.document_graph({"title": "b c"}, model="standard"), metric="ugu") == 5


def test_a_row_of_a_table_gives_sections_and_a_column_gives_terms():
    assert pairs(sg.document_graph(pd.Series({"title": "a b", "body": "c d"}))) == "a>b c>d"
    assert pairs(sg.document_graph(pd.Series(["a", "b"]))) == "a>b"


def test_models_that_look_further_ahead():
    typed = sg.document_graph("a b c d. e", model="n-distance", n=10**9)
    assert {gap: layer.nnz for gap, layer in typed.layers.items()} == {1: 3, 2: 2, 3: 1}
    untyped = sg.document_graph("a b b c", model="n-simple")
    assert (pairs(untyped), untyped.weighted, dict(untyped.layers)) == ("a>b b>b b>c", False, {})


def test_relative_frequencies():
    graph = sg.document_graph("a b a b a c", model="relative")
    assert graph.node_data["frequency"].tolist() == [1, 2 / 3, 1 / 3]
    assert graph.edges() == [("a", "b", 1), ("a", "c", 0.5), ("b", "a", 1)]


def test_stop_words_are_bridged_but_rare_terms_are_not():
    assert pairs(sg.document_graph("price of oil", stop_words=["Of"])) == "price>oil"
    assert pairs(sg.document_graph("b x a b a", max_terms=2)) == "a>b b>a"
    assert pairs(sg.document_graph("b x a. a. b", max_terms=2)) == ""


@pytest.mark.parametrize("model", ["simple", "standard", "n-distance", "n-simple", "absolute", "relative"])
def test_documents_without_edges(model):
    empty = [sg.document_graph(document, model=model, max_terms=5) for document in ("", [], {}, [[]], "...")]
    assert sg.graph_distances(empty, [empty[0], sg.document_graph("a", model=model)]).tolist() == [[0, 1]] * 5


@pytest.mark.parametrize(
    ("document", "options", "message"),
    [
        (None, {}, "not NoneType"),
        (b"a b", {}, "not bytes"),
        ({"a", "b"}, {}, "not set"),
        (["a", ["b"]], {}, "A document must be"),
        (["a", None], {}, "Term 1"),
        ("a", {"n": 3}, "n-distance"),
        ("a", {"stop_words": "english"}, "list or set"),
        ("a", {"model": "bag"}, "model must be"),
    ],
)
def test_bad_input_is_explained(document, options, message):
    with pytest.raises(sg.InputError, match=message):
        sg.document_graph(document, **options)
