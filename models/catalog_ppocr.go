package models

// The names of the text recognisers that package ocr runs.
const (
	PPOCRTiny  = "ppocr-tiny"
	PPOCRSmall = "ppocr-small"
)

func init() {
	model := func(name, description, repo, revision string, files ...File) Model {
		for i := range files {
			files[i].Repo, files[i].Revision, files[i].Path = repo, revision, files[i].Name
		}
		return Model{Name: name, Description: description, Licence: "Apache-2.0", Files: files}
	}
	register(
		model(PPOCRTiny, "PP-OCRv6 tiny, by PaddlePaddle: reads Latin and Chinese text, fast",
			"PaddlePaddle/PP-OCRv6_tiny_rec_onnx", "2612ab37152ae0a677521bae4e1e3d4fb4cf7c30",
			File{Name: "inference.onnx", Size: 4462639, SHA256: "9ef676d6ed3c88256a2d92c640c44f25b0c40947e111b14b8be8f594091563e6"},
			File{Name: "inference.yml", Size: 55571, SHA256: "66170210bad538e83fff3c4a3867e547d6bf20b50d64b20347c4b913f3034ea1"}),
		model(PPOCRSmall, "PP-OCRv6 small, by PaddlePaddle: also reads Japanese, more slowly",
			"PaddlePaddle/PP-OCRv6_small_rec_onnx", "b8f84f0b80c529de40b4fbb3544b84fa7233a513",
			File{Name: "inference.onnx", Size: 21159378, SHA256: "5435fd747c9e0efe15a96d0b378d5bd157e9492ed8fd80edf08f30d02fa24634"},
			File{Name: "inference.yml", Size: 150579, SHA256: "ab078671bb49f06228eadccd34f1bb501e157f7a047095ffb943ba81512c77d1"}),
	)
}
