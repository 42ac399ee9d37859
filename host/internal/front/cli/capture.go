package cli

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"errand/host/internal/front/render"
	"errand/host/internal/serve/api"
	"errand/host/internal/serve/daemon"
	"errand/protocol"
)

func (a *app) screenshotCommand() *cobra.Command {
	var params api.ScreenshotParams
	var crop string
	cmd := &cobra.Command{
		Use:   "screenshot [FILE.jpg]",
		Short: "Save a picture of the page, with passwords painted over",
		Long:  "Save a picture of the page, with passwords painted over. With no FILE it goes to a new temporary file.",
		Example: `  errand screenshot page.jpg
  errand screenshot --marks
  errand screenshot --crop e12
  errand screenshot --full
  errand screenshot --file scan.pdf --page 2`,
		Args: cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) (err error) {
			path := strings.Join(args, "")
			if ext := strings.ToLower(filepath.Ext(path)); path != "" && ext != ".jpg" && ext != ".jpeg" {
				return protocol.ReasonInvalid.Errorf("a screenshot is a JPEG; give a name that ends in .jpg, not %q", path)
			}
			params.Crop = refOf(crop)
			picture, err := callOnFile(cmd.Context(), a, api.Screenshot, &params, &params.File, daemon.PictureAlone)
			if err != nil {
				return err
			}
			if path, err = saveCapture(path, ".jpg", picture.JPEG); err != nil {
				return fmt.Errorf("cannot save the screenshot: %w", err)
			}
			result := map[string]any{"path": path, "width": picture.Width, "height": picture.Height}
			if picture.Part != nil {
				result["part"] = picture.Part
				cmd.PrintErrln(render.Part(*picture.Part))
			}
			if picture.Cut {
				result["cut"] = true
				a.note("The page goes on below the picture.")
			}
			return a.print(result, path)
		},
	}
	cmd.Flags().BoolVar(&params.Marks, "marks", false, "outline the controls and label them with their refs")
	cmd.Flags().StringVar(&crop, "crop", "", "show only the control with this `ref`")
	cmd.Flags().BoolVar(&params.Full, "full", false, "show the page from top to bottom")
	cmd.Flags().StringVar(&params.File, "file", "", "show a page of the PDF or image at this `path`, not a tab")
	cmd.Flags().IntVar(&params.Page, "page", 0, "show page `n` of the file, or of the PDF in the tab")
	tabFlag(cmd, &params.Tab)
	return forAnyone(cmd)
}

func (a *app) pdfCommand() *cobra.Command {
	var params api.PDFParams
	cmd := &cobra.Command{
		Use:     "pdf [FILE.pdf]",
		Short:   "Save the page as a PDF",
		Long:    "Save the page as a PDF, unless it holds a password or a secret. With no FILE it goes to a new temporary file.",
		Example: examples("pdf invoice.pdf"),
		Args:    cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			path := strings.Join(args, "")
			if path != "" && !strings.EqualFold(filepath.Ext(path), ".pdf") {
				return protocol.ReasonInvalid.Errorf("give a name that ends in .pdf, not %q", path)
			}
			pdf, err := call(cmd.Context(), a, api.PDF, params)
			if err != nil {
				return err
			}
			if path, err = saveCapture(path, ".pdf", pdf); err != nil {
				return fmt.Errorf("cannot save the PDF: %w", err)
			}
			return a.print(map[string]any{"path": path, "bytes": len(pdf)}, path)
		},
	}
	tabFlag(cmd, &params.Tab)
	return forAnyone(cmd)
}

// saveCapture writes a file, to a new temporary one if it has no path, and returns where it is.
func saveCapture(path, ext string, data []byte) (string, error) {
	if path == "" {
		f, err := os.CreateTemp("", "errand-*"+ext)
		if err != nil {
			return "", err
		}
		path = f.Name()
		f.Close()
	}
	if err := os.WriteFile(path, data, 0o600); err != nil {
		return "", err
	}
	return filepath.Abs(path)
}
