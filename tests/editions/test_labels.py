import pytest

from generator.editions.labels import language_of, may_hold_a_label, sounds_secret

SECRET = [
    *(
        "GM Notes",
        "GM Reminders",
        "Future Events (GM Notes — Not Yet In Play)",
        "Influence Tracking (GM Use)",
        "dm_notes",
    ),
    *("secrets", "Secrets and Clues", "Clues / Secrets", "Keeper’s notes", "Referee's Notes", "Game master's notes"),
    *(
        "🔒 Secret",
        "Spoilers!",
        "3. Secret",
        "IV. Secret",
        "Secret: the mayor",
        "The mayor (hidden)",
        "secret-note",
        "G.M. only",
    ),
    *(
        "For the Keeper",
        "Master",
        "MJ",
        "SL",
        "Prep",
        "05 GM",
        "gmNotes",
        "Vera's secret",
        "Hidden agenda",
        "ＳＥＣＲＥＴ",
    ),
    *(
        "Geheimnisse",
        "Nur für den Spielleiter",
        "SL-Notizen",
        "Meisterinformationen",
        "Notes du MJ",
        "Réservé au maître du jeu",
    ),
    *(
        "Secretos y pistas",
        "Notas del DJ",
        "Solo para el máster",
        "Segreti",
        "Note per il Master",
        "Segredos",
        "Notas do Mestre",
    ),
    *(
        "Geheimen",
        "Alleen voor de spelleider",
        "Tajemnice",
        "Tylko dla MG",
        "Notatki Mistrza Gry",
        "Hemligheter",
        "Endast för SL",
    ),
    *("Secret NPCs", "Was die Spieler nicht wissen", "Dungeon Master's Corner", "Secerts"),
    *("Секреты", "Только для мастера", "Заметки ведущего", "ТАЙНА"),
]
PUBLIC = [
    *(
        "The Secret Garden",
        "Tower of Secrets",
        "Plan of St Mary",
        "Notes on St Mary",
        "Plan of the Warden's Tower",
        "Secrets of the Deep",
        "Edmund",
        "Pigment",
        "Secretary",
        "Secret Service",
    ),
    *(
        "Master Vernam",
        "The Master",
        "Master Bedroom",
        "Jedi (Master)",
        "Lighthouse Keeper",
        "Keeper of the Flame",
        "Secret Keeper",
    ),
    *(
        "Prep School",
        "MJ Watson",
        "Hidden Valley",
        "Private Ryan",
        "A gift for the keeper",
        "Narrator",
        "Judge",
        "Notes",
        "For Vera",
    ),
    *(
        "Der geheime Garten",
        "Geheimnisse der Tiefe",
        "Le Jardin secret",
        "La Tour des Secrets",
        "Secretos del mar",
        "Meister Eder",
    ),
    *("Il giardino segreto", "Тайны старого замка", "Мастер и Маргарита", "Tajemnice Zamku", ""),
]


@pytest.mark.parametrize("label", SECRET)
def test_labels_that_sound_secret(label):
    assert sounds_secret(label)
    assert may_hold_a_label(f"Some words.\n\n## {label}\n")


@pytest.mark.parametrize("label", PUBLIC)
def test_labels_that_do_not(label):
    assert not sounds_secret(label)


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("", "en"),
        ("La ville est dans les collines, et sur un lac.", "fr"),
        ("Die Stadt ist alt und nicht groß.", "de"),
        ("Город на реке, и в нём рынок.", "ru"),
    ],
)
def test_a_vaults_language(text, code):
    assert language_of(text) == code
