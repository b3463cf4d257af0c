//! PNGs to post: a card with its tokens, and a whole set on one sheet.

use card::Fields;
use js_sys::encode_uri_component;

use super::art::Art;
use super::canvas::{self, Canvas, PictureError};
use super::frame::{ART, Frame, GOLD, HEIGHT, WIDTH, styled};
use super::ruler::SERIF;
use super::{lettering, tokens};

/// Pixels to a unit of the face, which makes a card 900 by 1260.
const SCALE: f64 = 3.0;
/// As many as fit a canvas in every browser.
const MOST_TOKENS: usize = 24;

/// The share of a token's place that is left clear.
const TOKEN_GAP: f64 = 0.06;

const GROUND: &str = "#15161f";
/// A sheet's measures, in units of the face.
const GAP: f64 = 16.0;
const MARGIN: f64 = 40.0;
const LARGEST_SHEET_SCALE: f64 = 1.5;
/// The most pixels for a sheet: first what a desktop's browser manages, then what a phone's does.
const SHEET_PIXELS: [f64; 2] = [40e6, 16e6];

/// The card, with the tokens of its program to the right. What is not card is see-through.
pub async fn picture(
    fields: &Fields,
    art: Option<&Art>,
    program: Option<&str>,
) -> Result<Vec<u8>, PictureError> {
    let mut tokens = program.map(|program| tokens::of(program, fields)).unwrap_or_default();
    tokens.truncate(MOST_TOKENS);
    let (rows, share) = if tokens.len() > 2 { (2, 0.5) } else { (1, 0.75) };
    let (width, height) = (f64::from(WIDTH) * SCALE, f64::from(HEIGHT) * SCALE);
    let columns = tokens.len().div_ceil(rows);
    let canvas = Canvas::new((width * (1.0 + share * columns as f64)) as u32, height as u32)?;
    draw(&canvas, fields, art, [0.0, 0.0], SCALE).await?;
    let top = height * (1.0 - share * rows as f64) / 2.0;
    for (place, token) in tokens.iter().enumerate() {
        let (column, row) = ((place % columns) as f64, (place / columns) as f64);
        let left = width * (1.0 + share * (column + TOKEN_GAP));
        let corner = [left, top + height * share * (row + TOKEN_GAP / 2.0)];
        draw(&canvas, token, None, corner, SCALE * share * (1.0 - TOKEN_GAP)).await?;
    }
    canvas.png().await
}

/// A set's cards in rows, under its name.
pub struct ContactSheet {
    canvas: Canvas,
    columns: usize,
    /// Where the first row begins, in units of the face.
    top: f64,
    scale: f64,
    added: usize,
}

impl ContactSheet {
    /// The cards are as large as the browser's limit on an image allows for so many.
    pub fn new(title: &str, count: usize) -> Result<Self, PictureError> {
        let count = count.max(1);
        // Somewhat wider than tall, and with no more columns than its rows need.
        let rows = (count as f64 * 0.55).sqrt().round() as usize;
        let columns = count.div_ceil(rows);
        let span = |cards: usize, side: u32| cards as f64 * (f64::from(side) + GAP) - GAP;
        let width = span(columns, WIDTH) + 2.0 * MARGIN;
        let title_size = (width / 40.0).max(28.0);
        let top = MARGIN + title_size * 1.6;
        let height = top + span(count.div_ceil(columns), HEIGHT) + MARGIN;

        let within = |pixels: f64| {
            let scale = (pixels / (width * height)).sqrt().min(LARGEST_SHEET_SCALE);
            Canvas::painted((width * scale) as u32, (height * scale) as u32, GROUND)
                .map(|canvas| (canvas, scale))
        };
        let (canvas, scale) = within(SHEET_PIXELS[0]).or_else(|_| within(SHEET_PIXELS[1]))?;
        let [left, base, widest] =
            [MARGIN + 8.0, MARGIN + title_size * 0.9, width - 2.0 * MARGIN - 16.0];
        canvas.brush.set_fill(GOLD);
        canvas.brush.set_font(&format!("bold {}px {SERIF}", (title_size * scale) as u32));
        canvas.brush.write(title, left * scale, base * scale, widest * scale);
        Ok(Self { canvas, columns, top, scale, added: 0 })
    }

    pub async fn add(&mut self, fields: &Fields, art: Option<&Art>) -> Result<(), PictureError> {
        let (column, row) =
            ((self.added % self.columns) as f64, (self.added / self.columns) as f64);
        let left = MARGIN + column * (f64::from(WIDTH) + GAP);
        let top = self.top + row * (f64::from(HEIGHT) + GAP);
        self.added += 1;
        draw(&self.canvas, fields, art, [left, top].map(|it| it * self.scale), self.scale).await
    }

    pub async fn finish(self) -> Result<Vec<u8>, PictureError> {
        self.canvas.png().await
    }
}

/// The art is drawn apart from the frame, as Safari may draw an SVG before an image in it has loaded.
async fn draw(
    canvas: &Canvas,
    fields: &Fields,
    art: Option<&Art>,
    corner: [f64; 2],
    scale: f64,
) -> Result<(), PictureError> {
    let ([left, top], frame) = (corner.map(f64::round), Frame::of(fields));
    let mut markup = String::new();
    if let Some(art) = art {
        let damaged = || PictureError::DamagedArt(fields.name.clone());
        let image = canvas::load(art.url()).await.ok_or_else(damaged)?;
        let (wide, tall) = (f64::from(image.natural_width()), f64::from(image.natural_height()));
        let [from_x, from_y, across, high] = art.crop();
        let [x, y, width, height] = ART.map(|units| f64::from(units) * scale);
        canvas.brush.set_fill(frame.palette().night);
        canvas.brush.fill(left + x, top + y, width, height);
        let from = [from_x * wide, from_y * tall, across * wide, high * tall];
        canvas.brush.draw(&image, &[from, [left + x, top + y, width, height]].concat())?;
    } else {
        markup = frame.engraving("f", &fields.name);
    }
    let [width, height] = [WIDTH, HEIGHT].map(|units| (f64::from(units) * scale).round() as u32);
    let svg = format!(
        "<svg xmlns='http://www.w3.org/2000/svg' width='{width}' height='{height}' \
         viewBox='0 0 {WIDTH} {HEIGHT}'>{}</svg>",
        styled(&(markup + &frame.draw("f") + &lettering::draw("f", fields)))
    );
    let url = format!("data:image/svg+xml,{}", String::from(encode_uri_component(&svg)));
    let refused = || PictureError::Refused(format!("the frame of “{}”", fields.name));
    let image = canvas::load(&url).await.ok_or_else(refused)?;
    Ok(canvas.brush.draw(&image, &[left, top])?)
}
