"""The words that people put above their lists and columns, in the languages that we know."""

import re


def _names(text: str) -> frozenset[str]:
    return frozenset(text.split())


WORDS = _names(
    "word words wordlist spelling spellings vocabulary vocab answer answers guess guesses "
    "wort wörter wortschatz vokabel vokabeln lernwörter mot mots vocabulaire palabra palabras "
    "vocabulario palavra palavras vocabulário parola parole vocabolario lessico woord woorden "
    "woordenlijst słowo słowa słówka slovo slovíčka слово слова словарь λέξη λέξεις λεξιλόγιο "
    "kelime kelimeler sözcük מילה מילים كلمة كلمات الكلمة الكلمات 単語"
)
TERMS = _names("term terms front headword lemma entry keyword keywords término terme begriff")
"""These name the word column only where none of `WORDS` does: a term is also part of a year."""
MEANINGS = _names(
    "meaning meanings definition definitions clue clues hint hints translation translations gloss "
    "back description significado definición traducción définition traduction signification sens "
    "bedeutung übersetzung definição tradução significato traduzione betekenis vertaling "
    "znaczenie tłumaczenie значение перевод σημασία anlam anlamı"
)
LANGUAGES = _names(
    "english spanish french german italian portuguese dutch latin russian polish czech turkish "
    "greek hebrew arabic welsh irish swedish danish norwegian finnish ukrainian chinese japanese "
    "korean hindi español espanol inglés ingles français francais anglais deutsch englisch "
    "französisch spanisch latein italiano inglese português inglês nederlands engels polski "
    "angielski česky anglicky türkçe ingilizce русский английский ελληνικά cymraeg svenska"
)
PROPERTIES = _names(
    "category class count date difficulty example examples frequency gender id index length "
    "letters no nr note notes number part pos pronunciation rank score sentence syllables type"
)
"""A column named with one of these holds no words to play, even if it says "word" too."""
GROUPS = _names(
    "chapter day grade group lesson level list module set test theme topic unit week year "
    "semana semaine woche lección leçon lektion unidad unité lista liste tema thème thema"
)
SECTIONS = _names(
    "bonus challenge extension extra homework review revision tarea deberes devoirs hausaufgaben"
)
FORM_FIELDS = _names("name date class teacher due score signature nombre fecha nom datum")
TOTALS = _names("total totals subtotal sum average mean count gesamt summe totale")

OF_COLUMNS = WORDS | TERMS | MEANINGS | LANGUAGES | PROPERTIES | GROUPS
OF_TITLES = WORDS | GROUPS | SECTIONS


def mentions(text: str, names: frozenset[str]) -> bool:
    """Tell whether some word of `text` is among `names`."""
    return not names.isdisjoint(re.findall(r"[^\W\d_]+", text.lower()))
