// What the programs in C++ share. toolkits.go describes their arguments and output.
#pragma once

#include <algorithm>
#include <cstdio>
#include <functional>
#include <string>
#include <vector>

struct Box {
    int x = 0, y = 0, width = 0, height = 0;
};

struct Part {
    std::string role, name, value, flags;
    // A program sets these as it makes the widget.
    std::function<Box()> bounds, label = [] { return Box{}; };
    std::function<bool()> checked = [] { return false; };

    bool has(const char *flag) const { return flags.find(flag) != std::string::npos; }
    bool labelled() const { return role == "textbox" || role == "spinbutton" || role == "combobox"; }
    // The name, with the mark that FLTK and FOX take for a mnemonic.
    std::string marked() const { return has("mnemonic") ? "&" + name : name; }
};

inline std::vector<Part> parts;

inline void readParts(int argc, char **argv) {
    for (int i = 2; i + 3 < argc; i += 4) parts.push_back({argv[i], argv[i + 1], argv[i + 2], argv[i + 3], nullptr});
}

// Prints the truth. The parts measure from the point x, y of the screen.
inline void printParts(int x, int y) {
    auto print = [=](const char *key, Box b) {
        if (b.width > 0) std::printf(R"("%s":[%d,%d,%d,%d],)", key, x + b.x, y + b.y, x + b.x + b.width, y + b.y + b.height);
    };
    for (const Part &part : parts) {
        std::printf(R"(%c{"Role":"%s","Name":"%s",)", &part == &parts[0] ? '[' : ',', part.role.c_str(), part.name.c_str());
        print("Bounds", part.bounds());
        print("Label", part.label());
        std::printf(R"("States":[%s]})", part.checked() ? R"("checked")" : "");
    }
    std::puts("]");
    std::fflush(stdout);
}

// Returns the box of those points of area for which inside holds, for toolkits that tell only what is at a point.
inline Box probe(Box area, const std::function<bool(int, int)> &inside) {
    int left = area.x + area.width, top = area.y + area.height, right = area.x, bottom = area.y;
    for (int y = area.y; y < area.y + area.height; y++) {
        for (int x = area.x; x < area.x + area.width; x++) {
            if (!inside(x, y)) continue;
            left = std::min(left, x), top = std::min(top, y);
            right = std::max(right, x + 1), bottom = std::max(bottom, y + 1);
        }
    }
    return {left, top, right - left, bottom - top};
}
