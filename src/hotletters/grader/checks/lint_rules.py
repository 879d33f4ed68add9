"""The rules of ruff that ask for something an assignment may ban."""

from hotletters.grader.checks.bans import Banned

# What a rule tells the student to write: a construct, a `.method` or a `function()`.
ASKS_FOR = {
    "import": "FA100 FA102 FURB101 FURB103 FURB140 FURB156 FURB189 PLR1722 PLW0177 PTH RUF007 "
    "RUF012 SIM105",
    "comprehension": "C400 C401 C402 C403 C404 C417 FURB122 PERF401 PERF403 RUF024 SIM110",
    "class": "UP013 UP014",
    ".clear": "B003 FURB131",
    ".copy": "FURB145 PERF402 PLE4703",
    ".discard": "FURB132",
    ".extend": "FURB113 PERF401",
    ".format": "UP031",
    ".fromkeys": "C420",
    ".get": "RUF019 SIM116 SIM401",
    ".items": "PLC0206 PLE1141 SIM911",
    ".keys": "PERF102",
    ".pop": "RUF051",
    ".removeprefix": "B005 FURB188",
    ".removesuffix": "B005 FURB188",
    ".replace": "RUF055",
    ".reverse": "FURB187",
    ".rsplit": "PLC0207",
    ".update": "FURB142 PERF403",
    ".values": "PERF102",
    ".writelines": "FURB122",
    "all()": "SIM110",
    "any()": "SIM110",
    "bool()": "SIM103 SIM210",
    "dict()": "C416",
    "enumerate()": "SIM113",
    "isinstance()": "E721",
    "iter()": "RUF015",
    "len()": "FURB148",
    "list()": "C416 PERF402",
    "map()": "RUF058",
    "max()": "FURB136 FURB192 PLR1730",
    "min()": "FURB136 FURB192 PLR1730",
    "next()": "RUF015",
    "range()": "FURB148",
    "set()": "C416",
}


def rules_at_odds_with(banned: Banned) -> list[str]:
    names = [
        *banned.constructs,
        *(f".{name}" for name in banned.methods),
        *(f"{name}()" for name in banned.functions),
    ]
    return sorted({rule for name in names for rule in ASKS_FOR.get(name, "").split()})
