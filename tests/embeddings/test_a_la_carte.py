import numpy as np

from core.embeddings.a_la_carte import ALaCarte
from core.io.arrays import dots


def test_a_bag_of_a_words_contexts_gives_its_vector(toy_model):
    words, induce = toy_model.inventory.words, toy_model.a_la_carte.induce
    induced = np.array([induce(np.repeat(*toy_model.contexts.row(at))) for at in range(20)])
    assert dots(induced, words[:20]).mean() > 0.8
    assert dots(induced, words[20:40]).mean() < 0.4
    assert induce(np.array([-1, len(words)])) is None
    assert induce(np.array([], int)) is None


def test_a_build_stores_the_map_that_its_vectors_give(toy_model):
    words, settings = toy_model.inventory.words, toy_model.parts["relemb"].settings
    fitted = ALaCarte.fit(words, toy_model.contexts, settings["subsampling"])
    stored = ALaCarte.load(toy_model.part("relemb"), words)
    np.testing.assert_allclose(stored.mapping, fitted.mapping, atol=1e-4)
