// The benchmark's dialog in FOX, which has one style.
#include <fx.h>

#include "dialog.h"

static Box boxOf(const FXWindow *w) {
    Box box{0, 0, w->getWidth(), w->getHeight()};
    w->translateCoordinatesTo(box.x, box.y, w->getRoot(), 0, 0);
    return box;
}

static FXWindow *field(const Part &part, FXComposite *parent) {
    const FXuint sunken = FRAME_SUNKEN | FRAME_THICK;
    const char *value = part.value.c_str();
    if (part.has("multiline")) {
        auto *frame = new FXHorizontalFrame(parent, sunken, 0, 0, 0, 0, 0, 0, 0, 0);
        auto *text = new FXText(frame);
        text->setVisibleColumns(28);
        text->setVisibleRows(4);
        text->setText(value);
        return frame;
    }
    if (part.role == "textbox") {
        auto *input = new FXTextField(parent, part.has("short") ? 6 : 28);
        input->setText(value);
        return input;
    }
    if (part.role == "spinbutton") {
        auto *spinner = new FXSpinner(parent, 5, nullptr, 0, sunken);
        spinner->setValue(std::stoi(part.value));
        return spinner;
    }
    if (part.has("editable")) {
        auto *combo = new FXComboBox(parent, 18, nullptr, 0, sunken);
        combo->appendItem(value);
        return combo;
    }
    auto *choice = new FXListBox(parent, nullptr, 0, sunken | LAYOUT_FIX_WIDTH, 0, 0, 160);
    choice->appendItem(value);
    return choice;
}

int main(int argc, char **argv) {
    readParts(argc, argv);
    FXApp app;
    int count = 1;
    app.init(count, argv);
    app.setBlinkSpeed(3600 * 1000);
    auto *window = new FXMainWindow(&app, "Settings");
    auto *bar = new FXMenuBar(window, LAYOUT_SIDE_TOP | LAYOUT_FILL_X);
    auto *buttons = new FXHorizontalFrame(window, LAYOUT_SIDE_BOTTOM | LAYOUT_RIGHT | PACK_UNIFORM_WIDTH);
    auto *book = new FXTabBook(window, nullptr, 0, LAYOUT_FILL);
    FXComposite *left = nullptr, *right = nullptr;
    FXList *list = nullptr;
    FXWindow *focused = nullptr;

    for (Part &part : parts) {
        FXString name = part.marked().c_str();
        FXWindow *w = nullptr;
        if (part.role == "menuitem") {
            w = new FXMenuTitle(bar, name, nullptr, new FXMenuPane(window));
        } else if (part.role == "tab") {
            w = new FXTabItem(book, name);
            auto *page = new FXHorizontalFrame(book, FRAME_RAISED | FRAME_THICK, 0, 0, 0, 0, 10, 10, 10, 10, 20);
            if (part.has("selected")) {
                book->setCurrent(book->numChildren() / 2 - 1);
                left = new FXMatrix(page, 2, MATRIX_BY_COLUMNS, 0, 0, 0, 0, 0, 0, 0, 0, 6, 8);
                right = new FXVerticalFrame(page);
            }
        } else if (part.labelled()) {
            auto *label = new FXLabel(left, name + ":", nullptr, part.has("multiline") ? LAYOUT_TOP : LAYOUT_CENTER_Y);
            part.label = [=] { return boxOf(label); };
            w = field(part, left);
        } else if (part.role == "checkbox") {
            auto *toggle = new FXCheckButton(right, name);
            toggle->setCheck(part.has("checked"));
            part.checked = [=] { return toggle->getCheck() == TRUE; };
            w = toggle;
        } else if (part.role == "radio") {
            auto *toggle = new FXRadioButton(right, name);
            toggle->setCheck(part.has("checked"));
            part.checked = [=] { return toggle->getCheck() == TRUE; };
            w = toggle;
        } else if (part.role == "listitem") {
            if (!list) {
                auto *frame = new FXHorizontalFrame(right, FRAME_SUNKEN | FRAME_THICK | LAYOUT_FILL_X, 0, 0, 0, 0, 0, 0, 0, 0);
                list = new FXList(frame, nullptr, 0, LIST_SINGLESELECT | LAYOUT_FILL);
                list->setNumVisible(4);
            }
            int row = list->appendItem(name);
            if (part.has("selected")) list->selectItem(row);
            part.bounds = [=] {
                Box all = boxOf(list);
                return Box{all.x, all.y + row * list->getItemHeight(row), all.width, list->getItemHeight(row)};
            };
        } else if (part.role == "text") {
            w = new FXLabel(right, name);
        } else {
            FXuint options = BUTTON_NORMAL | (part.has("default") ? BUTTON_DEFAULT | BUTTON_INITIAL : 0);
            w = new FXButton(buttons, name, nullptr, nullptr, 0, options, 0, 0, 0, 0, 16, 16, 3, 3);
        }
        if (w) part.bounds = [=] { return boxOf(w); };
        if (part.has("disabled")) w->disable();
        if (part.has("focused")) focused = w;
    }
    app.create();
    window->show(PLACEMENT_SCREEN);
    for (int i = 0; i < 20; i++) {
        app.runWhileEvents();
        FXThread::sleep(50'000'000);
    }
    focused->setFocus();
    printParts(0, 0);
    return app.run();
}
