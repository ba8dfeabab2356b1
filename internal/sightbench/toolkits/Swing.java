import java.awt.BorderLayout;
import java.awt.Component;
import java.awt.FlowLayout;
import java.awt.GridBagConstraints;
import java.awt.GridBagLayout;
import java.awt.Insets;
import java.awt.Rectangle;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.Supplier;
import javax.swing.*;
import javax.swing.plaf.metal.DefaultMetalTheme;
import javax.swing.plaf.metal.MetalLookAndFeel;
import javax.swing.text.JTextComponent;

/** The benchmark's dialog in Swing, whose styles are the looks and feels. toolkits.go describes the arguments and the output. */
public class Swing {
    private final JFrame frame = new JFrame("Settings");
    private final JMenuBar bar = new JMenuBar();
    private final JTabbedPane tabs = new JTabbedPane();
    private final JPanel page = new JPanel(new FlowLayout(FlowLayout.LEFT, 12, 10));
    private final JPanel left = new JPanel(new GridBagLayout());
    private final JPanel right = new JPanel(new GridBagLayout());
    private final JPanel buttons = new JPanel(new FlowLayout(FlowLayout.RIGHT));
    private final ButtonGroup radios = new ButtonGroup();
    private final DefaultListModel<String> rows = new DefaultListModel<>();
    private final JList<String> list = new JList<>(rows);
    private final List<Supplier<String>> facts = new ArrayList<>();
    private JComponent focused;

    public static void main(String[] args) throws Exception {
        Thread.setDefaultUncaughtExceptionHandler((thread, e) -> {
            e.printStackTrace();
            System.exit(1);
        });
        if (args[0].equals("Steel")) MetalLookAndFeel.setCurrentTheme(new DefaultMetalTheme());
        UIManager.installLookAndFeel("Steel", MetalLookAndFeel.class.getName());
        UIManager.installLookAndFeel("Plastic", "com.jgoodies.looks.plastic.Plastic3DLookAndFeel");
        UIManager.installLookAndFeel("Darcula", "com.bulenkov.darcula.DarculaLaf");
        UIManager.setLookAndFeel(List.of(UIManager.getInstalledLookAndFeels()).stream()
                .filter(look -> look.getName().equals(args[0])).findFirst().orElseThrow().getClassName());
        SwingUtilities.invokeLater(() -> new Swing().show(args));
    }

    private void show(String[] args) {
        for (int i = 1; i < args.length; i += 4) {
            add(args[i], args[i + 1], args[i + 2], args[i + 3]);
        }
        page.add(left);
        page.add(right);
        frame.setJMenuBar(bar);
        frame.add(tabs);
        frame.add(buttons, BorderLayout.SOUTH);
        frame.pack();
        frame.setLocationRelativeTo(null);
        frame.setVisible(true);
        Timer settled = new Timer(1500, event -> {
            focused.requestFocusInWindow();
            StringJoiner all = new StringJoiner(",", "[", "]");
            facts.forEach(fact -> all.add(fact.get()));
            System.out.println(all);
        });
        settled.setRepeats(false);
        settled.start();
    }

    private void add(String role, String name, String value, String flags) {
        JLabel label = new JLabel(name + ":");
        JComponent widget = switch (role) {
            case "menuitem" -> bar.add(new JMenu(name));
            case "tab" -> tab(name, flags.contains("selected"));
            case "textbox" -> labelled(label, flags.contains("multiline")
                    ? new JScrollPane(new JTextArea(value, 4, 20)) : new JTextField(value, flags.contains("short") ? 5 : 20));
            case "spinbutton" -> labelled(label, new JSpinner(new SpinnerNumberModel(Integer.parseInt(value), 0, 999, 1)));
            case "combobox" -> labelled(label, new JComboBox<>(new String[] {value, "Another, longer choice"}));
            case "checkbox" -> stacked(new JCheckBox(name, flags.contains("checked")), 0);
            case "radio" -> stacked(new JRadioButton(name, flags.contains("checked")), 0);
            case "listitem" -> row(name, flags.contains("selected"));
            case "text" -> stacked(new JLabel(name), 8);
            default -> (JButton) buttons.add(new JButton(name));
        };
        widget.setEnabled(!flags.contains("disabled"));
        if (widget instanceof JTextComponent text) text.getCaret().setBlinkRate(0);
        if (widget instanceof JComboBox<?> combo) combo.setEditable(flags.contains("editable"));
        if (widget instanceof JRadioButton radio) radios.add(radio);
        if (flags.contains("mnemonic")) ((AbstractButton) widget).setMnemonic(name.charAt(0));
        if (flags.contains("default")) frame.getRootPane().setDefaultButton((JButton) widget);
        if (flags.contains("focused")) focused = widget;

        int tab = tabs.getTabCount() - 1, row = rows.size() - 1;
        facts.add(() -> "{\"Role\":\"%s\",\"Name\":\"%s\",\"Bounds\":%s,\"Label\":%s,\"States\":[%s]}".formatted(role, name,
                box(widget, widget == tabs ? tabs.getBoundsAt(tab) : widget == list ? list.getCellBounds(row, row) : new Rectangle(widget.getSize())),
                label.isShowing() ? box(label, new Rectangle(label.getSize())) : "[0,0,0,0]",
                widget instanceof JToggleButton toggle && toggle.isSelected() ? "\"checked\"" : ""));
    }

    private JComponent tab(String name, boolean selected) {
        tabs.addTab(name, selected ? page : new JPanel());
        if (selected) tabs.setSelectedComponent(page);
        return tabs;
    }

    private JComponent row(String name, boolean selected) {
        if (rows.isEmpty()) {
            list.setVisibleRowCount(4);
            list.setFixedCellWidth(160);
            stacked(new JScrollPane(list), 2);
        }
        rows.addElement(name);
        if (selected) list.setSelectedValue(name, false);
        return list;
    }

    private JComponent labelled(JLabel label, JComponent widget) {
        int anchor = widget instanceof JScrollPane ? GridBagConstraints.NORTHWEST : GridBagConstraints.WEST;
        left.add(label, cell(0, anchor, new Insets(4, 0, 4, 8)));
        left.add(widget, cell(1, anchor, new Insets(4, 0, 4, 0)));
        return widget;
    }

    private JComponent stacked(JComponent widget, int gap) {
        right.add(widget, cell(0, GridBagConstraints.WEST, new Insets(gap, 8, 0, 0)));
        return widget;
    }

    private static GridBagConstraints cell(int column, int anchor, Insets insets) {
        return new GridBagConstraints(column, GridBagConstraints.RELATIVE, 1, 1, 0, 0, anchor, GridBagConstraints.NONE, insets, 0, 0);
    }

    private static String box(Component owner, Rectangle inner) {
        int x = owner.getLocationOnScreen().x + inner.x, y = owner.getLocationOnScreen().y + inner.y;
        return List.of(x, y, x + inner.width, y + inner.height).toString();
    }
}
