package sightbench

import "strings"

// A style is one look of a web component library.
type style struct {
	// library names its template in forms/tuning or forms/held-out.
	library string
	// variant is the library's word for a look of its fields, or empty for the default.
	variant string
	hasDark bool
	words   *wording
}

// Forms are one page in the styles of web component libraries, which is how Electron applications look.
var Forms = func() (all []App) {
	for _, l := range libraries {
		for _, variant := range l.variants {
			all = append(all, App{
				Name:    strings.TrimSuffix("form-"+l.name+"-"+variant, "-"),
				HeldOut: l.words == &heldOutWords,
				style:   &style{l.name, variant, l.hasDark, l.words},
			})
		}
	}
	return all
}()

var libraries = []struct {
	name     string
	variants []string
	hasDark  bool
	words    *wording
}{
	{"beer", []string{"", "border"}, true, &accountWords},
	{"bootstrap", []string{"", "floating"}, true, &accountWords},
	{"bulma", []string{""}, true, &accountWords},
	{"carbon", []string{""}, false, &accountWords},
	{"fomantic", []string{""}, false, &accountWords},
	{"materialize", []string{"", "outlined"}, true, &accountWords},
	{"mdc", []string{"filled", "outlined"}, false, &accountWords},
	{"pico", []string{""}, true, &accountWords},
	{"primer", []string{""}, true, &accountWords},
	{"uikit", []string{""}, false, &accountWords},

	{"antd", []string{""}, true, &profileWords},
	{"element", []string{""}, true, &profileWords},
	{"naive", []string{""}, true, &profileWords},
	{"quasar", []string{"filled", "outlined"}, true, &profileWords},
	{"vuetify", []string{"filled", "outlined", "underlined"}, true, &profileWords},

	{"daisy", []string{""}, true, &projectWords},
	{"fluent", []string{"outline", "filled"}, true, &projectWords},
	{"foundation", []string{""}, false, &projectWords},
	{"govuk", []string{""}, false, &projectWords},
	{"ionic", []string{"", "solid", "outline"}, true, &projectWords},
	{"materialweb", []string{"filled", "outlined"}, false, &projectWords},
	{"primevue", []string{"outlined", "filled"}, true, &projectWords},
	{"shoelace", []string{"", "filled"}, true, &projectWords},

	{"arco", []string{""}, true, &shipmentWords},
	{"blueprint", []string{""}, true, &shipmentWords},
	{"chakra", []string{"outline", "subtle", "flushed"}, true, &shipmentWords},
	{"fluentreact", []string{"outline", "filled-darker", "underline"}, true, &shipmentWords},
	{"mantine", []string{"default", "filled"}, true, &shipmentWords},
	{"mui", []string{"outlined", "filled", "standard"}, true, &shipmentWords},
	{"patternfly", []string{""}, true, &shipmentWords},
	{"radix", []string{"surface", "soft"}, true, &shipmentWords},
	{"spectrum", []string{"", "quiet"}, true, &shipmentWords},

	{"baseweb", []string{""}, true, &eventWords},
	{"cloudscape", []string{""}, true, &eventWords},
	{"grommet", []string{"outlined", "underlined"}, true, &eventWords},
	{"joy", []string{"outlined", "soft"}, true, &eventWords},
	{"lightning", []string{""}, false, &eventWords},
	{"polaris", []string{""}, false, &eventWords},
	{"rsuite", []string{""}, true, &eventWords},
	{"semi", []string{""}, true, &eventWords},
	{"tdesign", []string{""}, true, &eventWords},
	{"ui5", []string{"horizon", "quartz"}, true, &eventWords},
	{"uswds", []string{""}, false, &eventWords},
	{"vant", []string{""}, true, &eventWords},

	// Chosen for their popularity, before any score was seen.
	{"atlaskit", []string{""}, true, &heldOutWords},
	{"buefy", []string{""}, true, &heldOutWords},
	{"forma", []string{""}, false, &heldOutWords},
	{"garden", []string{""}, true, &heldOutWords},
	{"gravity", []string{""}, true, &heldOutWords},
	{"heroui", []string{"primary", "secondary"}, true, &heldOutWords},
	{"mdui", []string{"filled", "outlined"}, true, &heldOutWords},
	{"ring", []string{""}, true, &heldOutWords},
	{"tabler", []string{""}, true, &heldOutWords},
	{"vaadin", []string{"lumo", "aura"}, true, &heldOutWords},
	{"varlet", []string{"standard", "outlined"}, true, &heldOutWords},
	{"vkui", []string{""}, true, &heldOutWords},
	{"vuestic", []string{""}, true, &heldOutWords},
	{"wordpress", []string{""}, false, &heldOutWords},
}

// A wording is what a form says.
type wording struct {
	// The last of the fields takes a password.
	fields, areas []entry
	// Of the drop-downs, the second holds nothing and the last is long. Some options have a namesake on the page.
	selects []choice
	// search takes text, and an earlier option holds the one that is wanted.
	search choice
	// Of each pair, the first is off and the second on.
	checkboxes, radios, switches [2]string
	submit                       string
	decoys                       Decoys
}

type entry struct{ label, value string }

// A choice is a drop-down, with its options parted by commas and the one that a trial asks for.
type choice struct{ label, value, options, wanted string }

const (
	countries = "Argentina,Australia,Austria,Belgium,Brazil,Canada,Chile,Denmark,Egypt,Finland,France,Germany,Ghana,Greece,Iceland,India," +
		"Ireland,Italy,Japan,Kenya,Mexico,Morocco,Nepal,New Zealand,Niger,Nigeria,Peru,Poland,Portugal,South Africa,South Sudan,Spain,Sudan,Sweden,Turkey,Vietnam"
	languages = "Albanian,Arabic,Basque,Bengali,Catalan,Croatian,Czech,Danish,Dutch,English,Estonian,French,Galician,Georgian,German,Greek," +
		"Hebrew,Hindi,Hungarian,Italian,Korean,Latvian,Malay,Malayalam,Maltese,Persian,Polish,Romanian,Serbian,Swahili,Swiss German,Tamil,Thai,Urdu,Welsh,Zulu"
	towns       = "Antwerp,Bergen,Boston,Cork,Delft,Genoa,Ghent,Leeds,Lyon,Malmo,New York,Porto,Riga,Seville,Turin,Utrecht,York,Zagreb"
	flowers     = "Aster,Begonia,Camellia,Dahlia,Freesia,Gardenia,Iris,Jasmine,Lily,Lotus,Orchid,Peony,Poppy,Primrose,Rose,Sunflower,Tulip,Zinnia"
	instruments = "Accordion,Bagpipes,Banjo,Bass clarinet,Bassoon,Bongos,Cello,Clarinet,Cornet,Cymbals,Double bass,Drums,Flute,Guitar,Harmonica,Harp," +
		"Harpsichord,Horn,Lute,Mandolin,Marimba,Oboe,Organ,Piano,Piccolo,Recorder,Saxophone,Sitar,Timpani,Trombone,Trumpet,Tuba,Ukulele,Viola,Violin,Zither"
	produce = "Apple,Apricot,Artichoke,Asparagus,Avocado,Banana,Beetroot,Broccoli,Cabbage,Carrot,Celery,Cherry,Cucumber,Fennel,Garlic,Ginger," +
		"Grape,Grapefruit,Leek,Lemon,Lettuce,Mango,Melon,Onion,Parsnip,Peach,Pineapple,Potato,Pumpkin,Radish,Spinach,Sweet potato,Tomato,Turnip,Watermelon,Yam"
	herbs = "Anise,Basil,Caraway,Chervil,Chives,Cumin,Dill,Juniper,Lemon thyme,Marjoram,Nutmeg,Oregano,Parsley,Saffron,Tarragon,Thyme,Turmeric,Vanilla"
)

// Decoys names the things on a form that have a field's lines or fill, and are no fields.
type Decoys struct {
	Heading, Notice, GreyButton string
	Tabs, Rows                  []string
}

var (
	accountWords = wording{
		fields: []entry{{"Full name", ""}, {"Email", "ada@example.org"}, {"Company", ""}, {"City", "Lisbon"}, {"Password", "hunter2222"}},
		areas:  []entry{{"Notes", ""}, {"Address", "Rua Augusta 12\nSecond floor"}},
		selects: []choice{
			{"Reports", "Daily", "Never,Daily,Twice weekly,Weekly,Monthly", "Monthly"},
			{"Currency", "", "Euro,Pound,Dollar,Canadian dollar,Yen", "Dollar"},
			{"Residence", "Austria", countries, "Sudan"},
		},
		search:     choice{"Warehouse", "Boston", towns, "York"},
		checkboxes: [2]string{"Send receipts", "Remember me"},
		radios:     [2]string{"Monthly", "Yearly"},
		switches:   [2]string{"Night mode", "Sound alerts"},
		submit:     "Submit",
		decoys: Decoys{
			Heading: "Account details", Notice: "Your trial ends soon", GreyButton: "Load more",
			Tabs: []string{"General", "Billing", "Team"}, Rows: []string{"Invoices", "Devices", "Privacy"},
		},
	}
	profileWords = wording{
		fields: []entry{{"Surname", ""}, {"Phone", "555 0134"}, {"Job title", ""}, {"Country", "Norway"}, {"Passphrase", "correct horse"}},
		areas:  []entry{{"Comments", ""}, {"Biography", "Born in Oslo\nLives in Tromso"}},
		selects: []choice{
			{"Upgrade", "None", "None,Extra legroom,Business,First class", "Business"},
			{"Seat", "", "Window,Middle,Aisle,Aisle near exit", "Aisle"},
			{"Language", "Basque", languages, "Malay"},
		},
		search:     choice{"Warehouse", "Boston", towns, "York"},
		checkboxes: [2]string{"Accept terms", "Weekly digest"},
		radios:     [2]string{"Economy", "Business"},
		switches:   [2]string{"Bluetooth", "Location"},
		submit:     "Continue",
		decoys: Decoys{
			Heading: "Passenger", Notice: "Two seats are left", GreyButton: "Show all flights",
			Tabs: []string{"Trip", "Meals", "Bags"}, Rows: []string{"Upcoming", "Archived", "Vouchers"},
		},
	}
	projectWords = wording{
		fields: []entry{{"Project", "Lighthouse"}, {"Owner", ""}, {"Server address", "db.example.net"}, {"Department", ""}, {"Secret key", "opensesame"}},
		areas:  []entry{{"Description", "Nightly export\nRuns after midnight"}, {"Release notes", ""}},
		selects: []choice{
			{"Access", "Read and write", "Read,Read and write,Shared,Full control", "Read"},
			{"Priority", "", "Lowest,Low,Medium,High,Highest", "High"},
			{"Region", "Spain", countries, "Brazil"},
		},
		search:     choice{"Warehouse", "Boston", towns, "York"},
		checkboxes: [2]string{"Verify backups", "Keep history"},
		radios:     [2]string{"Private", "Shared"},
		switches:   [2]string{"Auto update", "Compression"},
		submit:     "Create",
		decoys: Decoys{
			Heading: "Workspace", Notice: "Three jobs are waiting", GreyButton: "Import from file",
			Tabs: []string{"Setup", "Logs", "Usage"}, Rows: []string{"Members", "Webhooks", "Integrations"},
		},
	}
	shipmentWords = wording{
		fields: []entry{{"Recipient", ""}, {"Street", "48 Maple Road"}, {"Postal code", ""}, {"Carrier", "Swift Freight"}, {"Access phrase", "bluewhale7"}},
		areas:  []entry{{"Instructions", ""}, {"Contents", "Four garden chairs\nOne folding table"}},
		selects: []choice{
			{"Return trip", "Overnight", "Express,Same day,Overnight,By sea", "Express"},
			{"Packaging", "", "Envelope,Small box,Box,Large box,Pallet", "Box"},
			{"Destination", "Canada", countries, "Niger"},
		},
		search:     choice{"Warehouse", "Boston", towns, "York"},
		checkboxes: [2]string{"Fragile goods", "Require signature"},
		radios:     [2]string{"Standard", "Express"},
		switches:   [2]string{"Insurance", "Live tracking"},
		submit:     "Dispatch",
		decoys: Decoys{
			Heading: "New shipment", Notice: "The depot closes early today", GreyButton: "Compare prices",
			Tabs: []string{"Parcel", "Route", "Customs"}, Rows: []string{"Drafts", "Returns", "Pickups"},
		},
	}
	eventWords = wording{
		fields: []entry{{"Event title", "Spring concert"}, {"Organizer", ""}, {"Venue", "Harbour Hall"}, {"Ticket price", ""}, {"Door code", "greenfox42"}},
		areas:  []entry{{"Agenda", "Welcome and drinks\nMusic until eleven"}, {"Directions", ""}},
		selects: []choice{
			{"Reception", "Foyer", "Foyer,Roof garden,Garden,Outdoors,Cellar", "Outdoors"},
			{"Dress code", "", "Casual,Smart casual,Formal,Black tie", "Casual"},
			{"Soloist", "Banjo", instruments, "Trumpet"},
		},
		search:     choice{"Flowers", "Aster", flowers, "Rose"},
		checkboxes: [2]string{"Allow guests", "Serve dinner"},
		radios:     [2]string{"Indoors", "Outdoors"},
		switches:   [2]string{"Waiting list", "Reminders"},
		submit:     "Publish",
		decoys: Decoys{
			Heading: "Plan a gathering", Notice: "Bookings open next week", GreyButton: "Browse templates",
			Tabs: []string{"Basics", "Seating", "Budget"}, Rows: []string{"Speakers", "Sponsors", "Volunteers"},
		},
	}
	heldOutWords = wording{
		fields: []entry{{"Dish name", ""}, {"Author", "Nora Lindqvist"}, {"Cooking time", ""}, {"Source", "Family notebook"}, {"Editor code", "redkettle58"}},
		areas:  []entry{{"Method", ""}, {"Ingredients", "Two cups of flour\nA pinch of salt"}},
		selects: []choice{
			{"Course", "Starter", "Starter,Side dish,Main dish,Vegetarian,Dessert", "Vegetarian"},
			{"Heat", "", "Very mild,Mild,Spicy,Extra spicy,Fiery", "Mild"},
			{"Garnish", "Avocado", produce, "Potato"},
		},
		search:     choice{"Seasoning", "Basil", herbs, "Thyme"},
		checkboxes: [2]string{"Contains nuts", "Freezes well"},
		radios:     [2]string{"Vegetarian", "With meat"},
		switches:   [2]string{"Metric units", "Show ratings"},
		submit:     "Save recipe",
		decoys: Decoys{
			Heading: "Add to the cookbook", Notice: "Five photos need a caption", GreyButton: "Print shopping list",
			Tabs: []string{"Overview", "Steps", "Nutrition"}, Rows: []string{"Favourites", "Pantry", "Menus"},
		},
	}
)
