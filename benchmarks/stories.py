"""News stories with known topics: Reuters from ``SOCIOGRAPH_DATA``, or generated ones."""

import gzip
import html
import re
from collections import Counter
from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np

from .inputs import data_file

LEAST_STORIES = 10  # in a topic that is scored


@dataclass(frozen=True)
class Story:
    title: str
    body: str
    topics: tuple[str, ...]

    @property
    def sections(self) -> dict[str, str]:
        return {"title": self.title, "body": self.body}


def input_name() -> str:
    return "Reuters" if data_file("") else "generated, like Reuters"


@cache
def all_stories() -> list[Story]:
    """The stories that have a title and a body."""
    if (path := data_file("documents/reut2-002.sgm.gz")) is None:
        return generated(900)
    stories = []
    for record in gzip.decompress(path.read_bytes()).decode("latin-1").split("</REUTERS>"):
        parts = [re.search(f"<{tag}>(.*?)</{tag}>", record, re.S) for tag in ("TITLE", "BODY", "TOPICS")]
        if all(parts):
            title, body, topics = (part[1] for part in parts)
            topics = tuple(re.findall("<D>(.*?)</D>", topics))
            stories.append(Story(html.unescape(title), html.unescape(body), topics))
    return stories


@cache
def scored_stories() -> list[Story]:
    """The stories with exactly one topic, among the topics that have enough of those."""
    single = [story for story in all_stories() if len(story.topics) == 1]
    sizes = Counter(story.topics for story in single)
    return [story for story in single if sizes[story.topics] >= LEAST_STORIES]


def generated(n: int) -> list[Story]:
    """Stories on six topics of unequal size. A third of the words are the topic's, the rest common."""
    generator = np.random.default_rng(0)
    stories = []
    for topic in (6 * generator.random(n) ** 2).astype(int).tolist():
        ranks = (3000 ** generator.random((13, 10))).astype(int).tolist()
        stems = np.where(generator.random((13, 10)) < 1 / 3, f"topic{topic}word", "word").tolist()
        title, *body = (" ".join(map("{}{}".format, *line)) for line in zip(stems, ranks, strict=True))
        stories.append(Story(title, ". ".join(body), (f"topic{topic}",)))
    return stories


def stop_words() -> frozenset[str]:
    from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS

    return ENGLISH_STOP_WORDS


def tf_idf(texts: list[str]) -> Any:
    """Sparse rows of unit length, without stop words or words that only one text has."""
    from sklearn.feature_extraction.text import TfidfVectorizer

    return TfidfVectorizer(stop_words="english", min_df=2, sublinear_tf=True).fit_transform(texts)
