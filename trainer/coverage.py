"""The countries that the full-size models learn, in the groups that they are reported by."""

COUNTRY_GROUPS = {
    group: tuple(codes.split())
    for group, codes in {
        "first six": "US FR GB CA AU DE",
        "Europe": "NL BE LU CH AT IT ES PT IE PL CZ SK HU RO BG GR HR SI SE NO DK FI IS EE LV LT "
        "UA RU TR",
        "farther": "MX BR AR CO CL PE UY IN JP CN KR TW HK SG MY ID PH NZ ZA IL TH",
    }.items()
}
COUNTRIES = tuple(code for codes in COUNTRY_GROUPS.values() for code in codes)
