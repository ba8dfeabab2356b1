package models

// OWLViT is the name of the open-vocabulary detector that package owl runs.
const OWLViT = "owlvit-base"

func init() {
	file := func(name string, size int64, sha256 string) File {
		const repo, revision = "google/owlvit-base-patch32", "cbc355fb364588351c5d51c7f74465e8e7ec6f72"
		return File{Name: name, Repo: repo, Revision: revision, Path: name, Size: size, SHA256: sha256}
	}
	register(Model{
		Name:        OWLViT,
		Description: "OWL-ViT B/32, by Google: finds pictured objects from a description",
		Licence:     "Apache-2.0",
		Files: []File{
			file("merges.txt", 524619, "9fd691f7c8039210e0fced15865466c65820d09b63988b0174bfe25de299051a"),
			file("vocab.json", 1059962, "e089ad92ba36837a0d31433e555c8f45fe601ab5c221d4f607ded32d9f7a4349"),
			file("model.safetensors", 612983940, "4dbe0399f0b7d7c8dddf1535a98769cc30743bebc877aea681998c8d984ce52b"),
		},
	})
}
