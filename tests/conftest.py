pytest_plugins = [
    "tests.support.browser",
    "tests.support.tables",
    "tests.support.attunement",
    "tests.support.supervised",
]
