"""The fonts, phrases and icons to learn from. The model card credits them."""

# Debian package -> the files wanted of it.
STYLES = r"(Regular|Bold|Italic|Medium|Light|SemiBold|Semibold)"
DEBIAN_FONTS = {
    "fonts-anonymous-pro": r"Anonymous Pro\.",
    "fonts-b612": r"B612-(Regular|Bold)\.",
    "fonts-cabin": r"Cabin-(Regular|Bold)\.",
    "fonts-cantarell": r"Cantarell-",
    "fonts-clear-sans": r"ClearSans-(Regular|Bold)\.",
    "fonts-cmu": r"cmun(rm|ss|tt|ti)\.",
    "fonts-comic-neue": r"ComicNeue-(Regular|Bold)\.",
    "fonts-crosextra-caladea": r"Caladea-",
    "fonts-crosextra-carlito": r"Carlito-",
    "fonts-dejavu-core": r"DejaVu",
    "fonts-dejavu-extra": r"DejaVu(SansCondensed(-Bold)?|Sans(Mono)?-Oblique|Sans-BoldOblique|Serif-Italic)\.",
    "fonts-fantasque-sans": r"FantasqueSansMono-Regular\.ttf",
    "fonts-firacode": r"FiraCode-Regular\.ttf",
    "fonts-freefont-ttf": r"Free(Sans|Mono|Serif)(Bold)?\.",
    "fonts-go": r"Go-(Regular|Mono|Bold)\.",
    "fonts-hack": r"Hack-(Regular|Bold)\.",
    "fonts-inconsolata": r"Inconsolata",
    "fonts-inter": rf"Inter-{STYLES}\.",
    "fonts-jetbrains-mono": r"JetBrainsMono-(Regular|Bold|Italic)\.ttf",
    "fonts-karla": r"Karla-(Regular|Bold)\.",
    "fonts-lato": rf"Lato-{STYLES}\.",
    "fonts-liberation2": r"Liberation",
    "fonts-linuxlibertine": r"Lin(Libertine|Biolinum)_R\.",
    "fonts-mononoki": r"mononoki-Regular\.",
    "fonts-noto-core": r"Noto(Sans|Serif)-(Regular|Bold|Italic)\.",
    "fonts-noto-mono": r"Noto(Sans)?Mono-",
    "fonts-open-sans": rf"OpenSans-{STYLES}\.",
    "fonts-oxygen": r"Oxygen",
    "fonts-paratype": r"PT(S55|S75|N57|F55|M55)F\.",
    "fonts-proggy": r"Proggy(Clean|Tiny)(TT)?\.ttf",
    "fonts-roboto-unhinted": rf"Roboto(Condensed)?-{STYLES}\.",
    "fonts-urw-base35": r"(Nimbus(Sans|SansNarrow|Roman|MonoPS)|P052|C059)-(Regular|Roman|Bold)\.|URWGothic-Book\.",
    "fonts-vollkorn": r"Vollkorn-Regular\.",
    "fonts-wine": r"tahoma(bd)?\.",
    "xfonts-100dpi": r"(helv[RB]|courR|timR|ncenR|lu[RB]S|lutRS)(08|10|12)-ISO8859-1\.",
    "xfonts-75dpi": r"(helv[RBO]|cour[RB]|tim[RB]|lu[RB]S)(10|12|14)-ISO8859-1\.",
    "xfonts-base": r"(6x1[023]|7x1[34]B?|8x13B?|9x15B?|10x20)-ISO8859-1\.",
    "xfonts-terminus": r"ter-u1[246][nb]_iso-8859-1\.",
}

# Fontsource's npm packages, @fontsource/NAME.
WEB_FONTS = """
archivo arvo bangers barlow barlow-condensed bebas-neue bitter cascadia-code cinzel dm-sans dosis exo-2 figtree
fira-mono fira-sans fredoka geist-mono geist-sans gelasio hind ibm-plex-mono ibm-plex-sans josefin-sans jost kanit
lexend libre-baskerville libre-franklin lora manrope merriweather montserrat mukta mulish nunito nunito-sans orbitron
oswald outfit overpass patrick-hand pixelify-sans playfair-display plus-jakarta-sans poppins press-start-2p public-sans
quicksand rajdhani raleway red-hat-text roboto-mono roboto-slab rubik silkscreen source-code-pro source-sans-3
source-serif-4 space-grotesk titillium-web ubuntu ubuntu-mono varela-round vt323 work-sans
""".split()  # noqa: SIM905
WEB_FONT_FILE = r"-latin-(400|700)-normal\.woff$"

# How much more often than the rest the fonts that desktops use are shown.
FAVOURED = {
    r"^(Cantarell-Regular|DejaVuSans\.|NotoSans-Regular|LiberationSans-Regular)": 24,
    r"^(Roboto-Regular|Inter-Regular|OpenSans-Regular|Carlito-Regular|ubuntu-latin-400|tahoma\.|DejaVuSansMono\.)": 10,
    r"^(Cantarell-Bold|DejaVuSans-Bold\.|NotoSans-Bold|LiberationSans-Bold\.|(Roboto|Inter)-Medium)": 6,
    r"^(Liberation(Mono|Serif)-Regular|NotoSansMono-Regular|NimbusSans-Regular|source-(sans-3|code-pro)-latin-400)": 5,
    r"\.pcf": 0.4,
}
# These have no small letters, so they are shown capitals.
CAPITALS_ONLY = r"^(bangers|bebas|cinzel|silkscreen)"
# Never trained on.
TEST_FONTS = r"^(B612|Cabin|ClearSans|Karla|mononoki|Vollkorn)"

# Scripts that the reader learns to leave unread: package, file, and ranges of code points.
FOREIGN_FONTS = [
    ("fonts-droid-fallback", "DroidSansFallbackFull.ttf", [range(0x3041, 0x30F6, 2), range(0x4E00, 0x9FA5, 40)]),
    ("fonts-dejavu-core", "DejaVuSans.ttf", [range(0x5D0, 0x5EB), range(0xFE8F, 0xFEF5), range(0x10D0, 0x10F1)]),
    ("fonts-noto-core", "NotoSansDevanagari-Regular.ttf", [range(0x905, 0x93A)]),
    ("fonts-noto-core", "NotoSansThai-Regular.ttf", [range(0xE01, 0xE2F)]),
    ("fonts-nanum", "NanumGothic.ttf", [range(0xAC00, 0xD7A4, 56)]),
]

# Debian packages whose message catalogues give the phrases.
CATALOGUES = """
abiword-common audacity-data evolution-common geany-common gimp-data gnome-control-center-data gnucash-common
gnumeric-common gramps inkscape kdenlive-data libgtk-3-common nautilus-data vlc-l10n
""".split()  # noqa: SIM905
# Language -> its share of the phrases that are not English.
LANGUAGES = {
    "ru": 7,
    **dict.fromkeys(["de", "fr", "es"], 4),
    **dict.fromkeys(["uk", "el", "vi"], 3),
    **dict.fromkeys(["pt_BR", "it", "pl", "cs", "tr"], 2),
    **dict.fromkeys(["nl", "sv", "da", "nb", "fi", "hu", "ro", "sk", "hr", "lt", "lv", "et", "ca", "bg", "sr"], 1),
}

ICON_THEMES = ["adwaita-icon-theme", "famfamfam-silk", "gnome-icon-theme", "oxygen-icon-theme", "tango-icon-theme"]
ICON_FONTS = {
    "fonts-font-awesome": "fontawesome-webfont.ttf",
    "fonts-materialdesignicons-webfont": "materialdesignicons-webfont.ttf",
}
# Icons that are letters, digits or signs.
LETTERLIKE = (
    r"alpha|numeric|roman|format-|text_|font|currency|bold|italic|underline|header|percent|dollar|question|^at$"
)
