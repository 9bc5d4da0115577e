"""How the OpenAPI document is made."""

SPECTACULAR_SETTINGS = {
    "TITLE": "Garbage League API",
    "VERSION": "1",
    "DESCRIPTION": (
        "Anyone can read a listed club, and an unlisted one by adding `?key=` from its link. "
        "To change anything, make a token on your account page and send "
        "`Authorization: Bearer <token>`. A refusal has a `detail` that says why, or a list of messages "
        "for each field."
    ),
    "POSTPROCESSING_HOOKS": [
        "drf_spectacular.hooks.postprocess_schema_enums",
        "league.api.schema.add_refusals",
    ],
    "COMPONENT_SPLIT_REQUEST": True,
    "SCHEMA_PATH_PREFIX": "/api/v1",
    "SERVE_INCLUDE_SCHEMA": False,
    "ENUM_NAME_OVERRIDES": {
        "CompetitionStatusEnum": "league.competitions.models.Competition.Status",
        "TableStatusEnum": "league.competitions.models.Table.Status",
    },
}
