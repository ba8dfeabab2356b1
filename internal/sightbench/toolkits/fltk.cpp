// The benchmark's dialog in FLTK, whose styles are the schemes.
#include <FL/Fl.H>
#include <FL/Fl_Box.H>
#include <FL/Fl_Check_Button.H>
#include <FL/Fl_Choice.H>
#include <FL/Fl_Double_Window.H>
#include <FL/Fl_Hold_Browser.H>
#include <FL/Fl_Input_Choice.H>
#include <FL/Fl_Menu_Bar.H>
#include <FL/Fl_Multiline_Input.H>
#include <FL/Fl_Return_Button.H>
#include <FL/Fl_Round_Button.H>
#include <FL/Fl_Spinner.H>
#include <FL/Fl_Tabs.H>
#include <FL/fl_draw.H>

#include "dialog.h"

static Box boxOf(const Fl_Widget *w) { return {w->x(), w->y(), w->w(), w->h()}; }

static int widthOf(const std::string &text) {
    fl_font(FL_HELVETICA, FL_NORMAL_SIZE);
    return int(fl_width(text.c_str()));
}

struct List : Fl_Hold_Browser {
    using Fl_Hold_Browser::Fl_Hold_Browser;
    Box row(int line) {
        Box inner;
        bbox(inner.x, inner.y, inner.width, inner.height);
        int height = item_height(item_first());
        return {inner.x, inner.y + (line - 1) * height, inner.width, height};
    }
};

static Fl_Widget *field(const Part &part, int x, int y) {
    const char *value = part.value.c_str();
    if (part.role == "spinbutton") {
        auto *spinner = new Fl_Spinner(x, y, 70, 25);
        spinner->value(std::stoi(part.value));
        return spinner;
    }
    if (part.has("editable")) {
        auto *choice = new Fl_Input_Choice(x, y, 160, 25);
        choice->add(value);
        choice->value(value);
        return choice;
    }
    if (part.role == "combobox") {
        auto *choice = new Fl_Choice(x, y, 160, 25);
        choice->value(choice->add(value));
        return choice;
    }
    Fl_Input *input = part.has("multiline") ? new Fl_Multiline_Input(x, y, 220, 80) : new Fl_Input(x, y, part.has("short") ? 70 : 220, 25);
    input->value(value);
    return input;
}

int main(int argc, char **argv) {
    readParts(argc, argv);
    Fl::scheme(argv[1]);
    Fl::visual(FL_RGB);
    Fl_Double_Window window(680, 460, "Settings");
    Fl_Menu_Bar bar(0, 0, 680, 28);
    Fl_Tabs tabs(10, 38, 660, 375);
    Fl_Group *page = nullptr;
    List *list = nullptr;
    Fl_Widget *focused = nullptr;
    int menuX = 3, leftY = 80, rightY = 76, buttonX = 260;

    for (Part &part : parts) {
        Fl_Group::current(page);
        Fl_Widget *w = nullptr;
        int width = widthOf(part.name);
        if (part.role == "menuitem") {
            bar.add((part.marked() + "/Item").c_str());
            part.bounds = [=] { return Box{menuX, 2, width + 16, 24}; };
            menuX += width + 16;
        } else if (part.role == "tab") {
            tabs.begin();
            auto *group = new Fl_Group(10, 63, 660, 350, part.name.c_str());
            if (part.has("selected")) page = group;
            part.bounds = [&tabs, group] { return probe({10, 38, 660, 25}, [&](int x, int y) { return tabs.which(x, y) == group; }); };
        } else if (part.labelled()) {
            w = field(part, 135, leftY);
            w->copy_label((part.name + ":").c_str());
            if (part.has("multiline")) w->align(FL_ALIGN_LEFT_TOP);
            Box label{132 - widthOf(w->label()), leftY + (part.has("multiline") ? 0 : 4), widthOf(w->label()), 17};
            part.label = [=] { return label; };
            leftY += w->h() + 9;
        } else if (part.role == "checkbox" || part.role == "radio") {
            Fl_Button *toggle;
            if (part.role == "radio") {
                toggle = new Fl_Round_Button(390, rightY, width + 30, 24, part.name.c_str());
                toggle->type(FL_RADIO_BUTTON);
            } else {
                toggle = new Fl_Check_Button(390, rightY, width + 30, 24, part.name.c_str());
            }
            toggle->value(part.has("checked"));
            part.checked = [=] { return toggle->value() != 0; };
            w = toggle, rightY += 24;
        } else if (part.role == "listitem") {
            if (!list) list = new List(390, rightY, 200, 76), rightY += 76;
            list->add(part.name.c_str());
            if (part.has("selected")) list->select(list->size());
            part.bounds = [list, line = list->size()] { return list->row(line); };
        } else if (part.role == "text") {
            w = new Fl_Box(390, rightY + 10, width + 4, 20, part.name.c_str());
            rightY += 32;
        } else {
            window.begin();
            w = part.has("default") ? new Fl_Return_Button(buttonX, 423, 95, 27) : new Fl_Button(buttonX, 423, 95, 27);
            w->copy_label(part.marked().c_str());
            buttonX += 105;
        }
        if (w) part.bounds = [=] { return boxOf(w); };
        if (part.has("disabled")) w->deactivate();
        if (part.has("focused")) focused = w;
    }
    Fl_Group::current(nullptr);
    tabs.value(page);
    window.show();
    window.wait_for_expose();
    focused->take_focus();
    Fl::add_timeout(1, [](void *) { printParts(Fl::first_window()->x(), Fl::first_window()->y()); });
    return Fl::run();
}
