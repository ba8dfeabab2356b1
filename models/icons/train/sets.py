"""The icon sets, fonts and photographs to learn from, and which are left out of training."""

import zlib

# Iconify's npm packages, @iconify-json/NAME. Their licences are in the model card.
WEB_SETS = {
    "akar-icons": "1.2.7",
    "ant-design": "1.2.9",
    "basil": "1.2.4",
    "bi": "1.2.7",
    "bx": "1.2.3",
    "bxs": "1.2.3",
    "bytesize": "1.2.2",
    "carbon": "1.2.30",
    "charm": "1.2.3",
    "ci": "1.2.2",
    "cil": "1.2.3",
    "circum": "1.2.2",
    "clarity": "1.2.4",
    "codicon": "1.2.74",
    "cuida": "1.2.5",
    "dashicons": "1.2.1",
    "ei": "1.2.2",
    "el": "1.2.2",
    "entypo": "1.2.1",
    "ep": "1.2.4",
    "eva": "1.2.3",
    "f7": "1.2.2",
    "fa": "1.2.2",
    "fa6-regular": "1.2.4",
    "fa6-solid": "1.2.4",
    "fe": "1.2.4",
    "feather": "1.2.1",
    "flat-color-icons": "1.2.3",
    "flowbite": "1.2.7",
    "fluent": "1.2.60",
    "fluent-color": "1.2.21",
    "fluent-mdl2": "1.2.1",
    "fontisto": "1.2.1",
    "formkit": "1.2.2",
    "garden": "1.2.6",
    "gg": "1.2.2",
    "gravity-ui": "1.2.15",
    "gridicons": "1.2.5",
    "grommet-icons": "1.2.4",
    "heroicons": "1.2.3",
    "hugeicons": "1.2.35",
    "humbleicons": "1.2.20",
    "ic": "1.2.4",
    "icomoon-free": "1.2.1",
    "icon-park": "1.2.4",
    "icon-park-outline": "1.2.4",
    "icon-park-solid": "1.2.4",
    "iconamoon": "1.2.2",
    "iconoir": "1.2.11",
    "icons8": "1.2.1",
    "ion": "1.2.7",
    "ix": "1.2.12",
    "jam": "1.2.3",
    "la": "1.2.1",
    "lets-icons": "1.2.2",
    "lineicons": "1.2.6",
    "lsicon": "1.2.5",
    "lucide": "1.2.164",
    "mage": "1.2.4",
    "majesticons": "1.2.5",
    "material-symbols": "1.2.98",
    "material-symbols-light": "1.2.94",
    "mdi": "1.2.3",
    "mdi-light": "1.2.2",
    "mi": "1.2.2",
    "mingcute": "1.2.8",
    "mynaui": "1.2.19",
    "octicon": "1.2.36",
    "oi": "1.2.0",
    "ooui": "1.2.24",
    "oui": "1.2.6",
    "pajamas": "1.2.15",
    "pepicons-pop": "1.2.4",
    "ph": "1.2.2",
    "prime": "1.2.5",
    "proicons": "1.2.20",
    "qlementine-icons": "1.2.16",
    "radix-icons": "1.2.6",
    "ri": "1.2.10",
    "si": "1.2.17",
    "simple-line-icons": "1.2.1",
    "solar": "1.2.13",
    "stash": "1.2.4",
    "system-uicons": "1.2.4",
    "tabler": "1.2.46",
    "tdesign": "1.2.19",
    "teenyicons": "1.2.2",
    "typcn": "1.2.2",
    "uil": "1.2.3",
    "uiw": "1.2.4",
    "vaadin": "1.2.1",
    "zondicons": "1.2.2",
}

# Debian package -> folder in usr/share/icons.
DESKTOP_THEMES = {
    "adwaita-icon-theme": "Adwaita",
    "breeze-icon-theme": "breeze",
    "elementary-icon-theme": "elementary",
    "elementary-xfce-icon-theme": "elementary-xfce",
    "faba-icon-theme": "Faba",
    "faenza-icon-theme": "Faenza",
    "gnome-brave-icon-theme": "gnome-brave",
    "gnome-icon-theme": "gnome",
    "lxde-icon-theme": "nuoveXT2",
    "mate-icon-theme": "mate",
    "numix-icon-theme": "Numix",
    "obsidian-icon-theme": "Obsidian",
    "oxygen-icon-theme": "oxygen",
    "paper-icon-theme": "Paper",
    "papirus-icon-theme": "Papirus",
    "suru-icon-theme": "suru",
    "tango-icon-theme": "Tango",
    "yaru-theme-icon": "Yaru",
}

# Debian's libreoffice-style-NAME.
OFFICE_STYLES = ["breeze", "colibre", "elementary", "karasa-jaga", "sifr", "sukapura"]

FONT_PACKAGES = ["fonts-cantarell", "fonts-dejavu-core", "fonts-liberation2", "fonts-roboto-unhinted"]

# Public-domain and CC0 pictures that come with scikit-image.
PHOTOS = ["astronaut.png", "brick.png", "chelsea.png", "coffee.png", "grass.png", "gravel.png", "rocket.jpg"]

# Never trained on. The threshold is chosen on the first group and reported on the second.
CALIBRATION_SETS = {"ep", "flowbite", "gravity-ui", "iconoir"}
TEST_SETS = {"heroicons", "ion", "octicon", "radix-icons", "Numix", "lo-sukapura"}

# Sets that real applications draw from most, which are shown more often.
COMMON_SETS = {
    "Adwaita",
    "breeze",
    "drawn",
    "fluent",
    "gnome",
    "ic",
    "lo-colibre",
    "material-symbols",
    "oxygen",
    "Tango",
}


def group_of(source: str) -> str:
    """Returns "training", "calibration" or "test". One program in 25 goes to each of the last two."""
    if source.startswith("program "):
        return {0: "calibration", 1: "test"}.get(zlib.crc32(source.encode()) % 25, "training")
    return "calibration" if source in CALIBRATION_SETS else "test" if source in TEST_SETS else "training"
