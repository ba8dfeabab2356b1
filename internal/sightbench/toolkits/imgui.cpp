// The benchmark's dialog in Dear ImGui, "dark", "light" or "classic". It has no mnemonics and no default button.
#include <GLFW/glfw3.h>
#include <imgui.h>
#include <imgui_impl_glfw.h>
#include <imgui_impl_opengl2.h>
#include <imgui_internal.h>

#include "dialog.h"

// Draws part and returns its box, less a label that stands on its right.
static ImRect draw(Part &part) {
    const char *name = part.name.c_str();
    bool checked = part.has("checked");
    if (part.labelled()) {
        const float width = part.has("short") ? 90 : 220;
        char text[128];
        std::snprintf(text, sizeof text, "%s", part.value.c_str());
        ImVec2 origin = ImGui::GetCursorScreenPos(), size(width, part.has("multiline") ? 70 : ImGui::GetFrameHeight());
        ImGui::SetNextItemWidth(width);
        if (part.has("multiline")) {
            ImGui::InputTextMultiline(name, text, sizeof text, size);
        } else if (part.role == "textbox") {
            ImGui::InputText(name, text, sizeof text);
            // The keyboard's focus selects the text, which a click does not.
            if (auto *state = ImGui::GetInputTextState(ImGui::GetItemID())) state->ClearSelection();
        } else if (part.role == "spinbutton") {
            int number = std::stoi(part.value);
            ImGui::InputInt(name, &number);
            size.x -= 2 * (size.y + ImGui::GetStyle().ItemInnerSpacing.x);  // a click on its buttons is no hit
        } else if (ImGui::BeginCombo(name, text)) {
            ImGui::EndCombo();
        }
        const ImGuiStyle &style = ImGui::GetStyle();
        ImVec2 extent = ImGui::CalcTextSize(name);
        Box label{int(origin.x + width + style.ItemInnerSpacing.x), int(origin.y + style.FramePadding.y), int(extent.x), int(extent.y)};
        part.label = [=] { return label; };
        return {origin.x, origin.y, origin.x + size.x, origin.y + size.y};
    }
    if (part.role == "menuitem") {
        if (ImGui::BeginMenu(name)) ImGui::EndMenu();
    } else if (part.role == "tab") {
        if (ImGui::BeginTabItem(name, nullptr, part.has("selected") ? ImGuiTabItemFlags_SetSelected : 0)) ImGui::EndTabItem();
    } else if (part.role == "checkbox") {
        ImGui::Checkbox(name, &checked);
    } else if (part.role == "radio") {
        ImGui::RadioButton(name, checked);
    } else if (part.role == "listitem") {
        ImGui::Selectable(name, part.has("selected"));
    } else if (part.role == "text") {
        ImGui::Spacing();
        ImGui::TextUnformatted(name);
    } else {
        ImGui::BeginDisabled(part.has("disabled"));
        ImGui::Button(name, {80, 0});
        ImGui::EndDisabled();
        ImGui::SameLine();
    }
    part.checked = [=] { return checked; };
    return {ImGui::GetItemRectMin(), ImGui::GetItemRectMax()};
}

static void drawDialog(bool takeFocus) {
    auto next = parts.begin();
    auto drawWhile = [&](auto wanted) {
        for (; next != parts.end() && wanted(*next); ++next) {
            if (takeFocus && next->has("focused")) ImGui::SetKeyboardFocusHere();
            ImRect r = draw(*next);
            next->bounds = [=] { return Box{int(r.Min.x), int(r.Min.y), int(r.GetWidth()), int(r.GetHeight())}; };
        }
    };
    auto is = [](const char *role) { return [=](const Part &part) { return part.role == role; }; };

    ImGui::SetNextWindowPos({0, 0});
    ImGui::SetNextWindowSize(ImGui::GetIO().DisplaySize);
    ImGui::Begin("Settings", nullptr, ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_MenuBar);
    if (ImGui::BeginMenuBar()) drawWhile(is("menuitem")), ImGui::EndMenuBar();
    if (ImGui::BeginTabBar("tabs")) drawWhile(is("tab")), ImGui::EndTabBar();
    ImGui::BeginGroup();
    drawWhile([](const Part &part) { return part.labelled(); });
    ImGui::EndGroup();
    ImGui::SameLine(0, 40);
    ImGui::BeginGroup();
    drawWhile([](const Part &part) { return part.role != "listitem"; });
    if (ImGui::BeginListBox("##list", {180, 74})) drawWhile(is("listitem")), ImGui::EndListBox();
    drawWhile(is("text"));
    ImGui::EndGroup();
    ImGui::Separator();
    drawWhile(is("button"));
    ImGui::End();
}

int main(int argc, char **argv) {
    readParts(argc, argv);
    GLFWwindow *window = glfwInit() ? glfwCreateWindow(600, 360, "Settings", nullptr, nullptr) : nullptr;
    if (!window) return std::fputs("no window with OpenGL\n", stderr), 1;
    glfwMakeContextCurrent(window);
    ImGui::CreateContext();
    ImGuiIO &io = ImGui::GetIO();
    io.IniFilename = nullptr;
    io.ConfigFlags |= ImGuiConfigFlags_NavEnableKeyboard;
    io.ConfigInputTextCursorBlink = false;
    if (std::string(argv[1]) == "light") ImGui::StyleColorsLight();
    if (std::string(argv[1]) == "classic") ImGui::StyleColorsClassic();
    ImGui_ImplGlfw_InitForOpenGL(window, true);
    ImGui_ImplOpenGL2_Init();
    for (int frame = 0; !glfwWindowShouldClose(window); frame++) {
        glfwWaitEventsTimeout(0.1);
        ImGui_ImplOpenGL2_NewFrame();
        ImGui_ImplGlfw_NewFrame();
        ImGui::NewFrame();
        drawDialog(frame == 10);
        ImGui::Render();
        glClear(GL_COLOR_BUFFER_BIT);
        ImGui_ImplOpenGL2_RenderDrawData(ImGui::GetDrawData());
        glfwSwapBuffers(window);
        if (frame == 15) {
            int x, y;
            glfwGetWindowPos(window, &x, &y);
            printParts(x, y);
        }
    }
}
