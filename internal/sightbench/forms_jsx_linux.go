package sightbench

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
)

var jsxScript = regexp.MustCompile(`(?s)<script type="text/jsx">(.*?)</script>`)

// bundleJSX replaces the JSX in markup, if there is any, with a bundle that it builds in site.
// Libraries for React ship nothing that a browser can load.
func bundleJSX(ctx context.Context, site, name string, markup []byte) ([]byte, error) {
	script := jsxScript.FindSubmatch(markup)
	if script == nil {
		return markup, nil
	}
	prelude, err := formFiles.ReadFile("forms/react.js")
	if err = errors.Join(err,
		os.WriteFile(filepath.Join(site, name+".jsx"), slices.Concat(prelude, script[1]), 0o644),
		os.WriteFile(filepath.Join(site, name+".css"), nil, 0o644), // esbuild writes none if no style is imported
	); err != nil {
		return nil, err
	}
	esbuild := exec.CommandContext(ctx, filepath.Join(site, "node_modules", ".bin", "esbuild"),
		name+".jsx", "--outfile="+name+".js", "--bundle", "--minify", "--jsx-factory=element", "--log-level=error")
	esbuild.Dir = site
	if output, err := esbuild.CombinedOutput(); err != nil {
		return nil, fmt.Errorf("esbuild: %w\n%s", err, output)
	}
	return jsxScript.ReplaceAllLiteral(markup, fmt.Appendf(nil, `<link rel="stylesheet" href="%[1]s.css"><script defer src="%[1]s.js"></script>`, name)), nil
}
