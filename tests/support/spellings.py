"""What is typed, and a name that it should or should not find. The table and the ref's search must agree."""

# ruff: noqa: RUF001

SAME = [
    ("Lukasz Bjorn", "Łukasz Bjørn"),
    ("aethelred", "Æthelred"),
    ("THORDIS", "Þórdís"),
    ("Dorde", "Đorđe"),
    ("strasse", "Straße"),
    ("Isik", "Işık"),
    ("Ipek", "İpek"),
    ("nguyen", "Nguyễn"),
    ("ban ka say", "Ban-Ka-Say"),
    ("Zoe\u0308", "Zoë"),
    ("οδυσσευσ", "Οδυσσεύς"),
    ("Федор", "Фёдор"),
    ("محمد", "مُحَمَّد"),
    ("דוד", "דָּוִד"),
    ("ｶﾞｲ", "ガイ"),
    ("☀", "☀\ufe0f"),
]
DIFFERENT = [
    ("カイ", "ガイ"),
    ("ハナ", "パナ"),
    ("कमल", "कमाल"),
    ("सीता", "सुता"),
    ("Заика", "Зайка"),
    ("Гоко", "Ѓоко"),
    ("มาน", "ม่าน"),
    ("민수", "민소"),
    ("☀", "☾"),
]
