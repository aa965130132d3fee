package main

import (
	"encoding/json"
	"fmt"
	"io"
	"slices"

	"codeberg.org/go-fonts/liberation/liberationsansregular"
	"git.sr.ht/~sbinet/gg"
	"golang.org/x/image/font/opentype"
)

// A drawing is a graph, node or edge in Graphviz's JSON output.
type drawing struct {
	Bounds  string      `json:"bb"`
	Shape   []operation `json:"_draw_"`
	Head    []operation `json:"_hdraw_"`
	Label   []operation `json:"_ldraw_"`
	Objects []drawing   `json:"objects"`
	Edges   []drawing   `json:"edges"`
}

type operation struct {
	Op, Color, Style, Text, Align string
	Points                        [][2]float64
	Rect                          [4]float64
	Pt                            [2]float64
	Size                          float64
}

type painter struct {
	*gg.Context
	typeface           *opentype.Font
	scale, top, margin float64
	pen, fill          string
}

// paint writes a layout as PNG. The library's own painter fills open curves.
func paint(layout []byte, w io.Writer) error {
	const longestSide, margin = 4000, 14
	var graph drawing
	var left, bottom, width, height float64
	if err := json.Unmarshal(layout, &graph); err != nil {
		return err
	}
	if _, err := fmt.Sscanf(graph.Bounds, "%g,%g,%g,%g", &left, &bottom, &width, &height); err != nil {
		return err
	}
	// Layout assumes Helvetica's widths, which this font shares.
	typeface, err := opentype.Parse(liberationsansregular.TTF)
	if err != nil {
		return err
	}
	p := painter{typeface: typeface, scale: min(2, longestSide/max(width, height)), top: height, margin: margin}
	p.Context = gg.NewContext(int(p.scale*(width+2*margin)), int(p.scale*(height+2*margin)))
	p.SetHexColor("#ffffff")
	p.Clear()
	graph.Shape = nil // it is the background
	for _, d := range slices.Concat(graph.Edges, graph.Objects, []drawing{graph}) {
		p.SetLineWidth(p.scale)
		p.SetDash()
		for _, op := range slices.Concat(d.Shape, d.Head, d.Label) {
			if err := p.do(op); err != nil {
				return err
			}
		}
	}
	return p.EncodePNG(w)
}

func (p *painter) at(point [2]float64) (x, y float64) {
	return p.scale * (point[0] + p.margin), p.scale * (p.top - point[1] + p.margin)
}

func (p *painter) do(op operation) error {
	var width float64
	switch op.Op {
	case "c":
		p.pen = op.Color
	case "C":
		p.fill = op.Color
	case "S":
		if _, err := fmt.Sscanf(op.Style, "setlinewidth(%g)", &width); err == nil {
			p.SetLineWidth(p.scale * width)
		} else if p.SetDash(); op.Style == "dashed" {
			p.SetDash(4*p.scale, 4*p.scale)
		}
	case "F":
		face, err := opentype.NewFace(p.typeface, &opentype.FaceOptions{Size: op.Size * p.scale, DPI: 72})
		if err != nil {
			return err
		}
		p.SetFontFace(face)
	case "T":
		x, y := p.at(op.Pt)
		p.SetHexColor(p.pen)
		p.DrawStringAnchored(op.Text, x, y, map[string]float64{"c": 0.5, "r": 1}[op.Align], 0)
	case "e", "E", "b", "B", "p", "P", "L":
		// A capital letter asks for a filled shape.
		if p.outline(op); op.Op < "a" && op.Op != "L" {
			p.SetHexColor(p.fill)
			p.FillPreserve()
		}
		p.SetHexColor(p.pen)
		p.Stroke()
	}
	return nil
}

func (p *painter) outline(op operation) {
	switch op.Op {
	case "e", "E":
		x, y := p.at([2]float64(op.Rect[:2]))
		p.DrawEllipse(x, y, p.scale*op.Rect[2], p.scale*op.Rect[3])
	case "b", "B":
		p.MoveTo(p.at(op.Points[0]))
		for curve := range slices.Chunk(op.Points[1:], 3) {
			x1, y1 := p.at(curve[0])
			x2, y2 := p.at(curve[1])
			x3, y3 := p.at(curve[2])
			p.CubicTo(x1, y1, x2, y2, x3, y3)
		}
	default:
		for _, point := range op.Points {
			p.LineTo(p.at(point))
		}
		if op.Op != "L" {
			p.ClosePath()
		}
	}
}
