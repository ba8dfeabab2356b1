// The benchmark's dialog in Motif, with no resources set: it has one style.
#include "dialog.h"

#include <Xm/TabBox.h>
#include <Xm/TabStack.h>
#include <Xm/XmAll.h>

static Widget focused;

static Box boxOf(Widget w) {
    Position x, y;
    Dimension width, height;
    XtTranslateCoords(w, 0, 0, &x, &y);
    XtVaGetValues(w, XmNwidth, &width, XmNheight, &height, nullptr);
    return {x, y, width, height};
}

static XmString text(const std::string &s) { return XmStringCreateLocalized(const_cast<char *>(s.c_str())); }

// A widget shows its name unless it is given a label.
template <class... Resources>
static Widget make(const std::string &name, WidgetClass kind, Widget parent, Resources... resources) {
    return XtVaCreateManagedWidget(name.c_str(), kind, parent, resources..., nullptr);
}

static Widget managed(Widget w) { return XtManageChild(w), w; }

static Widget field(const Part &part, Widget parent) {
    static char name[] = "field";
    XmString value = text(part.value);
    if (part.has("multiline")) {
        return make(name, xmTextWidgetClass, parent, XmNeditMode, XmMULTI_LINE_EDIT, XmNrows, 4, XmNcolumns, 30, XmNvalue, part.value.c_str());
    }
    if (part.role == "textbox") {
        return make(name, xmTextFieldWidgetClass, parent, XmNcolumns, part.has("short") ? 6 : 30, XmNvalue, part.value.c_str(),
                    XmNcursorPosition, part.value.size(), XmNblinkRate, 0);
    }
    if (part.role == "spinbutton") {
        return make(name, xmSimpleSpinBoxWidgetClass, parent, XmNspinBoxChildType, XmNUMERIC, XmNmaximumValue, 99,
                    XmNposition, std::stoi(part.value), XmNcolumns, 6);
    }
    if (part.has("editable")) {
        return make(name, xmComboBoxWidgetClass, parent, XmNcomboBoxType, XmDROP_DOWN_COMBO_BOX, XmNitems, &value, XmNitemCount, 1,
                    XmNselectedItem, value);
    }
    Widget menu = XmCreatePulldownMenu(parent, name, nullptr, 0);
    make(part.value, xmPushButtonWidgetClass, menu);
    Arg options[] = {{XmNsubMenuId, XtArgVal(menu)}, {XmNmarginWidth, 0}, {XmNmarginHeight, 0}};
    Widget option = managed(XmCreateOptionMenu(parent, name, options, XtNumber(options)));
    XtUnmanageChild(XmOptionLabelGadget(option));
    return option;
}

static Box tabBox(Widget stack, int index) {
    Widget tabs = XtNameToWidget(stack, "tabBox");
    Box all = boxOf(tabs);
    return probe(all, [=](int x, int y) { return XmTabBoxXYToIndex(tabs, x - all.x, y - all.y) == index; });
}

static Box rowBox(Widget list, int position) {
    Position x, y;
    Dimension width, height;
    XmListPosToBounds(list, position, &x, &y, &width, &height);
    return {boxOf(list).x + x, boxOf(list).y + y, width, height};
}

int main(int argc, char **argv) {
    readParts(argc, argv);
    XtAppContext app;
    int count = 1;
    Widget shell = XtVaAppInitialize(&app, "Settings", nullptr, 0, &count, argv, nullptr, XmNtitle, "Settings", nullptr);
    Widget window = make("window", xmMainWindowWidgetClass, shell);
    Widget bar = managed(XmCreateMenuBar(window, const_cast<char *>("bar"), nullptr, 0));
    Widget all = make("all", xmBulletinBoardWidgetClass, window);
    Widget stack = make("stack", xmTabStackWidgetClass, all, XmNx, 10, XmNy, 10);
    Widget page = nullptr, list = nullptr;
    int tabs = 0, rows = 0, leftY = 10, rightY = 10, buttonX = 230;

    for (Part &part : parts) {
        Widget w = nullptr;
        if (part.role == "menuitem") {
            w = make(part.name, xmCascadeButtonWidgetClass, bar);
        } else if (part.role == "tab") {
            Widget board = make(part.name, xmBulletinBoardWidgetClass, stack, XmNtabLabelString, text(part.name),
                                XmNwidth, 580, XmNheight, 380, XmNresizePolicy, XmRESIZE_NONE);
            if (part.has("selected")) page = board;
            part.bounds = [stack, index = tabs++] { return tabBox(stack, index); };
        } else if (part.labelled()) {
            Widget row = make("row", xmFormWidgetClass, page, XmNx, 10, XmNy, leftY);
            Widget label = make(part.name + ":", xmLabelWidgetClass, row, XmNtopAttachment, XmATTACH_FORM,
                                XmNbottomAttachment, part.has("multiline") ? XmATTACH_NONE : XmATTACH_FORM);
            part.label = [=] { return boxOf(label); };
            w = field(part, row);
            XtVaSetValues(w, XmNleftAttachment, XmATTACH_FORM, XmNleftOffset, 95, nullptr);
            // These two have margins of their own.
            leftY += part.role == "spinbutton" || part.has("editable") ? 48 : 37;
        } else if (part.role == "checkbox" || part.role == "radio") {
            w = make(part.name, xmToggleButtonWidgetClass, page, XmNx, 335, XmNy, rightY, XmNset, part.has("checked") ? XmSET : XmUNSET,
                     XmNindicatorType, part.role == "radio" ? XmONE_OF_MANY : XmN_OF_MANY);
            part.checked = [=] { return XmToggleButtonGetState(w) != 0; };
            rightY += 27;
        } else if (part.role == "listitem") {
            if (!list) {
                list = make("list", xmListWidgetClass, page, XmNx, 335, XmNy, rightY, XmNwidth, 170, XmNvisibleItemCount, 4,
                            XmNlistSizePolicy, XmCONSTANT);
                rightY += 76;
            }
            XmListAddItemUnselected(list, text(part.name), ++rows);
            if (part.has("selected")) XmListSelectPos(list, rows, False);
            part.bounds = [=] { return rowBox(list, rows); };
        } else if (part.role == "text") {
            w = make(part.name, xmLabelWidgetClass, page, XmNx, 335, XmNy, rightY + 10);
            rightY += 32;
        } else {
            w = make(part.name, xmPushButtonWidgetClass, all, XmNx, buttonX, XmNy, 452, XmNmarginWidth, 10,
                     XmNdefaultButtonShadowThickness, 1);
            buttonX += boxOf(w).width + 8;
        }
        if (w) part.bounds = [=] { return boxOf(w); };
        if (part.has("mnemonic")) XtVaSetValues(w, XmNmnemonic, KeySym(part.name[0]), nullptr);
        if (part.has("default")) XtVaSetValues(all, XmNdefaultButton, w, nullptr);
        if (part.has("disabled")) XtSetSensitive(w, False);
        if (part.has("focused")) focused = w;
    }
    XtRealizeWidget(shell);
    XmTabStackSelectTab(page, False);
    XtAppAddTimeOut(app, 1000, [](XtPointer, XtIntervalId *) {
        XmProcessTraversal(focused, XmTRAVERSE_CURRENT);
        printParts(0, 0);
    }, nullptr);
    XtAppMainLoop(app);
}
