from tests.support.attunement import Play


def cast(game, target, **fields):
    return game.do("open_channels", **{"caster": "Onnas", "target": target, "same_blood": True} | fields)


def test_the_roster_has_56_names(game):
    assert len(game.state.board.roster) == 56


def test_being_on_the_roster_is_not_having_the_skill(game):
    assert game.refuses("attune", city="Giza", concept="Devotion", by="Arkhan") == "lacks_skill"

    outcome = cast(game, "arkhan")

    assert game.state.characters["Arkhan"].skills == ("Devotion", "Curiosity")
    assert (outcome.cost, outcome.card["reminders"][0]) == (0, "Take 1 blood from Onnas.")
    assert game.attune("Giza", "Devotion", by="Arkhan").result == "success"


def test_the_casting_has_its_conditions(game):
    assert cast(game, "ONNAS").code == "cast_on_self"
    assert cast(game, "Geo", same_blood=False).code == "different_blood"
    assert cast(game, "Geo", elements=[]).code == "no_elements"
    assert cast(game, "Newcomer").code == "no_elements"


def drawn(game, element, times=40):
    names = [f"{element} {len(game.state.characters) + number}" for number in range(times)]
    for name in names:
        cast(game, name, elements=[element])
    return {skill for name in names for skill in game.state.characters[name].skills}


def test_others_draw_for_each_element_and_never_a_bracketed_concept(game):
    assert drawn(game, "Earth") == {"Devotion", "Liminality", "Euphoria"}
    assert drawn(game, "Air") == {"Delirium", "Curiosity", "Serendipity"}
    assert drawn(game, "Water") == {"Passion", "Patriotism"}
    assert drawn(game, "Fire") == {"Ingenuity", "Purity", "Domination"}


def test_a_ref_can_make_a_bracketed_concept_available(game):
    game.do("make_available", concept="Solitude")

    assert drawn(game, "Water") == {"Passion", "Patriotism", "Solitude"}


def test_a_wrong_roster_entry_is_drawn_afresh_and_builders_get_their_two_skills(game):
    cast(game, "Geo", ignore_roster=True, elements=["Water", "fire", "Fire"], master_builder=True)

    *concepts, oscillate, road = game.state.characters["Geo"].skills
    assert [game.state.board.concepts[concept].element for concept in concepts] == ["Water", "Fire"]
    assert (oscillate, road) == ("oscillate", "road")


def test_a_second_casting_gives_the_first_result(game):
    cast(game, "Newcomer", elements=["Fire"])
    first = game.state.characters["Newcomer"].skills

    cast(game, "Newcomer", elements=["Earth", "Air"])

    assert game.state.characters["Newcomer"].skills == first


def test_the_draw_is_in_the_journal(small_board):
    game = Play(small_board, seed=3)

    outcome = cast(game, "Newcomer", elements=["Air"])

    assert game.state.characters["Newcomer"].skills[0] in game.table.journal.entry(outcome.seq).events


def test_skills_are_added_to_and_taken_away(game):
    game.grant("Geo", "Devotion")
    game.grant("geo", "Road", "Devotion", "Passion")
    game.do("revoke", character="Geo", skills=["Devotion"])

    assert game.state.characters["Geo"].skills == ("road", "Passion")
    assert game.refuses("grant", character="Geo", skills=["Flying"]) == "unknown_skill"
    assert game.refuses("grant", character=" \n", skills=[]) == "bad_name"
