"""What else each game is called in a log of plays: its BoardGameGeek id, and the names of its other editions."""

OTHER_NAMES = {
    "point-salad": (
        "274960",
        "Point Salad: Eevee Edition",
        "Punktesalat",
        "Salade 2 Points",
        "Ensalada de Puntos",
        "Salada de Pontos",
        "Sałatka punktowa",
        "ポイントサラダ",
        "포인트 샐러드",
    ),
}
