import pickle

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.optimize import linprog

import sociograph as sg

COUNTS = [[(2, 3), (0, 1)], [(0, 1), (1, 8)], [(1, 2), (1, 2)]]
WORKED = np.array([[0.9, 0.1], [0.1, 0.7], [0.5, 0.5]])
TOPICS = {"energy": ["oil", "Crude Oil", "OIL"], "code": ["C++", "c#"]}
PAGES = {"p": {"title": "CRUDE oil, oil!", "body": "Boiling C"}, "q": {"title": None, "body": "c++ and oil"}}


@pytest.mark.parametrize("required", [(2, 4), {1: 4, 0: 2}, [(2, 4), (2, 4)], {0: (2, 4), 1: {0: 2, 1: 4}}])
@pytest.mark.parametrize("weights", [(0.6, 0.4), (60, 40), ("medium", "weak")])
def test_worked_values(required, weights):
    fitness = sg.category_fitness(COUNTS, required=required, attribute_weights=weights)
    assert fitness.array == pytest.approx(WORKED)
    assignment = sg.assign_categories(fitness)
    assert assignment.objective == sg.total_fitness(fitness, assignment) == pytest.approx(70)


def test_distinct_whole_keywords_are_counted():
    fitness = sg.category_fitness(PAGES, TOPICS)
    assert dict(fitness) == {"p": {"energy": 0.5, "code": 0}, "q": {"energy": 0.25, "code": 0.25}}
    assert sg.category_fitness(PAGES, TOPICS, required={"energy": 1, "code": 4})["q"] == {
        "energy": 0.5,
        "code": 0.125,
    }
    assert (
        sg.category_fitness(pd.DataFrame(PAGES).T, TOPICS) == fitness == pickle.loads(pickle.dumps(fitness))
    )
    assert sg.category_fitness(["crude oil", ["Crude", "oil"], ""], TOPICS).array[:, 0].tolist() == [1, 1, 0]


@pytest.mark.parametrize(
    ("text", "keyword", "found"),
    [("oil+gas", "oil", 1), ("C#.", "c#", 1), ("C#.", "c", 0), ("café", "CAFE\u0301", 1), ("दी", "दो", 0)],
)
def test_where_words_end(text, keyword, found):
    assert sg.category_fitness([text], {"k": [keyword]})[0] == {"k": found}


def test_every_form_of_fitness_gives_the_same_assignment():
    fitness = sg.category_fitness(PAGES, TOPICS)
    for form in (fitness, fitness.to_pandas(), dict(fitness)):
        assert sg.assign_categories(form, max_size=1).categories() == {"p": "energy", "q": "code"}


def test_no_documents():
    assert sg.assign_categories(sg.category_fitness([], TOPICS), max_size=3).objective == 0
    assert sg.assign_categories({"p": {}}).categories() == {"p": None}


def test_total_fitness_weighs_categories_and_counts_the_unassigned():
    assert sg.total_fitness(WORKED, {0: 0, 1: 1}, category_weights=[2, "weak"]) == pytest.approx(208 / 3)


def linear_program(values, weights, least, most):
    n, k = values.shape
    rows, columns = np.kron(np.eye(n), np.ones(k)), np.tile(np.eye(k), n)
    bounds = [(0, float(value > 0)) for value in values.flat]
    limits = np.concatenate([np.ones(n), most, -least])
    return linprog(
        -(values * weights).ravel(), np.vstack([rows, columns, -columns]), limits, bounds=bounds
    ).fun


@settings(max_examples=150)
@given(st.integers(0, 10**6), st.integers(1, 40), st.integers(1, 5), st.sampled_from([1, 12]))
def test_assignment_is_optimal_under_limits(seed, n, k, digits):
    generator = np.random.default_rng(seed)
    values = generator.random((n, k)).round(digits) * (generator.random((n, k)) < 0.7)
    weights, least = (
        generator.integers(4, size=k),
        generator.integers(3 * n // (2 * k) + 1, size=k) * (seed % 2),
    )
    most = least + generator.integers(n // k + 2, size=k)
    options = {"min_size": least, "max_size": most, "category_weights": weights}
    if (best := linear_program(values, weights, least, most)) is None:
        with pytest.raises(sg.InputError, match="min_size"):
            sg.assign_categories(values, **options)
        return
    assignment = sg.assign_categories(values, **options)
    chosen = assignment.categories()
    sizes = np.array([list(chosen.values()).count(category) for category in range(k)])
    assert ((least <= sizes) & (sizes <= most)).all()
    assert all(values[row, column] > 0 for row, column in chosen.items() if column is not None)
    assert assignment.objective == pytest.approx(-100 * best / n)
    assert sg.total_fitness(values, chosen, category_weights=weights) == pytest.approx(assignment.objective)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: sg.category_fitness(PAGES), "Without keywords"),
        (lambda: sg.category_fitness(COUNTS), "required="),
        (lambda: sg.category_fitness(-np.ones((1, 1, 1)), required=1), r"\[0, 0, 0\]"),
        (lambda: sg.category_fitness(PAGES, {"a": "oil, gas"}), "list of words"),
        (lambda: sg.category_fitness(PAGES, {"a": ["?"]}), "without a letter"),
        (lambda: sg.category_fitness({"p": {"year": 1987}}, TOPICS), "'year' of document 'p'"),
        (lambda: sg.category_fitness(PAGES, TOPICS, required=0), "above 0"),
        (lambda: sg.assign_categories([[0.5, np.nan]]), "0 for 1 is nan"),
        (lambda: sg.assign_categories([0.5, 0.5]), "a row for each document"),
        (lambda: sg.assign_categories(WORKED, max_size={"x": 1}), "'x'"),
        (lambda: sg.assign_categories(WORKED, min_size=2, max_size=1), "above its max_size"),
        (lambda: sg.assign_categories(WORKED, min_size=2), "need the same documents"),
        (lambda: sg.total_fitness(WORKED, [0, 1, 2]), "no category 2"),
        (lambda: sg.total_fitness(WORKED, sg.majorclust(np.ones((3, 3)))), "not categories"),
    ],
)
def test_bad_input(call, message):
    with pytest.raises(sg.InputError, match=message):
        call()
