from dashboard.widgets.wording import role_name


def test_every_role_is_said_in_plain_words(english):
    assert all(" + " in role_name(role) for role in english.lexicon.roles)
    assert role_name("conj:or") == "word + or + word"
    assert role_name("obl:out_of") == "verb + out of + noun"
