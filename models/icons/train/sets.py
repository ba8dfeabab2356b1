"""The icon sets, fonts and photographs to learn from, and which are left out of training."""

# Iconify's npm packages, @iconify-json/NAME. Their licences are in the model card.
WEB_SETS = {
    "akar-icons": "1.2.7",
    "ant-design": "1.2.9",
    "bi": "1.2.7",
    "bx": "1.2.3",
    "bxs": "1.2.3",
    "carbon": "1.2.30",
    "ci": "1.2.2",
    "cil": "1.2.3",
    "clarity": "1.2.4",
    "codicon": "1.2.74",
    "ep": "1.2.4",
    "eva": "1.2.3",
    "f7": "1.2.2",
    "fa": "1.2.2",
    "fa6-regular": "1.2.4",
    "fa6-solid": "1.2.4",
    "feather": "1.2.1",
    "flat-color-icons": "1.2.3",
    "flowbite": "1.2.7",
    "fluent": "1.2.60",
    "fluent-color": "1.2.21",
    "fluent-mdl2": "1.2.1",
    "gg": "1.2.2",
    "gravity-ui": "1.2.15",
    "heroicons": "1.2.3",
    "hugeicons": "1.2.35",
    "ic": "1.2.4",
    "icon-park-outline": "1.2.4",
    "iconoir": "1.2.11",
    "ion": "1.2.7",
    "ix": "1.2.12",
    "jam": "1.2.3",
    "la": "1.2.1",
    "lucide": "1.2.164",
    "majesticons": "1.2.5",
    "material-symbols": "1.2.98",
    "mdi": "1.2.3",
    "mingcute": "1.2.8",
    "mynaui": "1.2.19",
    "octicon": "1.2.36",
    "ooui": "1.2.24",
    "oui": "1.2.6",
    "pajamas": "1.2.15",
    "ph": "1.2.2",
    "prime": "1.2.5",
    "proicons": "1.2.20",
    "qlementine-icons": "1.2.16",
    "radix-icons": "1.2.6",
    "ri": "1.2.10",
    "tabler": "1.2.46",
    "teenyicons": "1.2.2",
}

# Debian package -> folder in usr/share/icons.
DESKTOP_THEMES = {
    "adwaita-icon-theme": "Adwaita",
    "breeze-icon-theme": "breeze",
    "elementary-xfce-icon-theme": "elementary-xfce",
    "gnome-icon-theme": "gnome",
    "mate-icon-theme": "mate",
    "numix-icon-theme": "Numix",
    "oxygen-icon-theme": "oxygen",
    "papirus-icon-theme": "Papirus",
    "tango-icon-theme": "Tango",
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
COMMON_SETS = {"Adwaita", "breeze", "fluent", "ic", "material-symbols", "lo-colibre", "drawn"}
